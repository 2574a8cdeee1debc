"""One server process. With several workers, each is started by running this module."""

import contextlib
import gc
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable

from django.urls import get_resolver

from common.open_files import allow_many_sockets
from durban_league.server import one_core

STOP_SECONDS = 5


def run(listener: socket.socket, on_ready: Callable[[], object], signals: bool = True) -> None:
    # Imported late: importing the application sets Django up, which `sweeps` needs.
    from durban_league.asgi import application
    from durban_league.server import protocols
    from games.live.worker import sweeps

    def ready() -> None:
        sweeps.start().spawn(one_core.keep_together())
        # Collecting garbage pauses every table, so keep young collections small and full ones rare.
        gc.collect()
        gc.freeze()
        gc.set_threshold(2_000, 3, 1_000)
        # The event loop waits this long for the GIL when a page's thread is busy, about ten times a move.
        sys.setswitchinterval(0.0003)
        on_ready()

    allow_many_sockets()
    # Import the views now rather than during somebody's turn.
    _ = get_resolver().url_patterns
    listener.setblocking(False)
    protocols.run(application, listener, ready, signals)


def stop_with_parent(stop: Callable[[], None]) -> None:
    """The parent never writes to our standard input, so a read returns only when it closes that or dies."""

    def watch() -> None:
        with contextlib.suppress(OSError):
            os.read(sys.stdin.fileno(), 1)
        stop()
        time.sleep(STOP_SECONDS)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


if __name__ == "__main__":
    stop_with_parent(lambda: os.kill(os.getpid(), signal.SIGTERM))
    with contextlib.suppress(KeyboardInterrupt):
        # Standard input is a socket, so it can be written to as well.
        run(socket.socket(fileno=int(sys.argv[1])), lambda: os.write(sys.stdin.fileno(), b"ready"))
