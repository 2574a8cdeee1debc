"""Keeps a job process running beside the server. That process is started by running this module."""

import contextlib
import logging
import signal
import subprocess
import sys
from collections.abc import Iterator
from threading import Event, Thread

import django

from durban_league.server.worker import STOP_SECONDS, stop_with_parent

logger = logging.getLogger(__name__)

RESTART_SECONDS = 1


@contextlib.contextmanager
def kept_running() -> Iterator[None]:
    stopping = Event()
    process = _start()

    def restart() -> None:
        nonlocal process
        while True:
            code = process.wait()
            if stopping.wait(RESTART_SECONDS):
                return
            logger.error("The job process ended with code %d; starting another", code)
            _close_stdin(process)
            with contextlib.suppress(OSError):  # out of memory, say: it is tried again
                process = _start()

    Thread(target=restart, name="jobs", daemon=True).start()
    try:
        yield
    finally:
        stopping.set()
        _close_stdin(process)
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(STOP_SECONDS)
        process.kill()


def _start() -> subprocess.Popen[bytes]:
    # -P keeps the current folder off the import path.
    return subprocess.Popen([sys.executable, "-P", "-m", __name__], stdin=subprocess.PIPE)


def _close_stdin(process: subprocess.Popen[bytes]) -> None:
    assert process.stdin
    process.stdin.close()


def main() -> None:
    # Ctrl+C reaches the parent too, which then closes our standard input.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    django.setup()
    from common.jobs.runner import Runner

    runner = Runner()
    signal.signal(signal.SIGTERM, lambda *_: runner.stop())
    stop_with_parent(runner.stop)
    runner.run()


if __name__ == "__main__":
    main()
