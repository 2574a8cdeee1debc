"""Keeps several workers serving one listening socket."""

import logging
import select
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable

from django.core.management import CommandError

from durban_league.server import worker

logger = logging.getLogger(__name__)


class Worker:
    def __init__(self, listener: socket.socket) -> None:
        # The worker sends "ready" on this socket. When either process dies, the other sees it close.
        self.pipe, theirs = socket.socketpair()
        self.ready = False
        with theirs:
            # -P keeps the current folder off the import path.
            command = [sys.executable, "-P", "-m", worker.__name__, str(listener.fileno())]
            self.process = subprocess.Popen(command, pass_fds=[listener.fileno()], stdin=theirs.fileno())

    def fileno(self) -> int:
        return self.pipe.fileno()

    def reap(self) -> int:
        self.pipe.close()
        try:
            return self.process.wait(worker.STOP_SECONDS + 1)
        except subprocess.TimeoutExpired:
            self.process.kill()
            return self.process.wait()


def run(listener: socket.socket, count: int, on_ready: Callable[[], None]) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    workers = [Worker(listener) for _ in range(count)]
    reported = False
    try:
        while True:
            for one in select.select(workers, [], [])[0]:
                if one.pipe.recv(16):
                    one.ready = True
                    continue
                code = one.reap()
                if not reported:
                    raise CommandError(f"A worker ended with code {code} while starting.")
                logger.error("Worker %d ended with code %d; starting another", one.process.pid, code)
                if not one.ready:
                    time.sleep(1)  # it may fail the same way again
                workers[workers.index(one)] = Worker(listener)
            if not reported and all(one.ready for one in workers):
                reported = True
                on_ready()
    finally:
        listener.close()  # or connections would queue for workers that accept no more
        for one in workers:
            one.pipe.close()
        for one in workers:
            one.reap()
