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

STOP_SECONDS = 5


def run(listener: socket.socket, on_ready: Callable[[], None], **options: bool) -> None:
    # Imported late: importing the application sets Django up, which `sweeps` needs.
    from durban_league.asgi import application
    from durban_league.server import protocols
    from games.live.worker import sweeps

    def ready() -> None:
        sweeps.start()
        # A full garbage collection pauses every table: make it rare, and skip the objects made at start-up.
        gc.collect()
        gc.freeze()
        gc.set_threshold(10_000, 4, 200)
        # The event loop waits this long for the GIL when a page's thread is busy, about ten times a move.
        sys.setswitchinterval(0.0003)
        on_ready()

    allow_many_sockets()
    # Import the views now rather than during somebody's turn.
    _ = get_resolver().url_patterns
    listener.setblocking(False)
    protocols.run(application, listener, ready, **options)


def stop_with_parent(parent: socket.socket) -> None:
    """The parent never writes, so this read returns only when it closes the socket or dies."""
    with contextlib.suppress(OSError):
        parent.recv(1)
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(STOP_SECONDS)
    os._exit(1)


def main(listener_fd: str, parent_fd: str) -> None:
    parent = socket.socket(fileno=int(parent_fd))
    threading.Thread(target=stop_with_parent, args=[parent], daemon=True).start()
    with contextlib.suppress(KeyboardInterrupt):
        run(socket.socket(fileno=int(listener_fd)), lambda: parent.sendall(b"ready"))


if __name__ == "__main__":
    main(*sys.argv[1:])
