"""One process that serves. With several workers, each is started as this module."""

import contextlib
import gc
import importlib
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable

from django.urls import get_resolver

STOP_SECONDS = 5


def run(server: str, listener: socket.socket, on_ready: Callable[[], None], **options: bool) -> None:
    # Only now: these need Django to be set up, which importing the application does.
    from durban_league.asgi import application
    from games import background

    def ready() -> None:
        background.start()
        # Full collections pause every table. Start-up's objects never die, so leave them out.
        gc.collect()
        gc.freeze()
        gc.set_threshold(10_000, 4, 200)
        # A busy page thread keeps the interpreter this long each time that a table wants it back, and a move
        # wants it about ten times.
        sys.setswitchinterval(0.0003)
        on_ready()

    allow_many_sockets()
    # Import the views now rather than during somebody's turn.
    _ = get_resolver().url_patterns
    listener.setblocking(False)
    importlib.import_module(f"durban_league.server.on_{server}").run(application, listener, ready, **options)


def allow_many_sockets() -> None:
    """A shell's usual limit is 1,024 open files, and macOS's is 256."""
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (10_240, 65_536):
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def stop_with_parent(parent: socket.socket) -> None:
    """The parent never writes, so this read ends only when it has gone, however it went."""
    with contextlib.suppress(OSError):
        parent.recv(1)
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(STOP_SECONDS)
    os._exit(1)


def main(server: str, listener_fd: str, parent_fd: str) -> None:
    parent = socket.socket(fileno=int(parent_fd))
    threading.Thread(target=stop_with_parent, args=[parent], daemon=True).start()
    with contextlib.suppress(KeyboardInterrupt):
        run(server, socket.socket(fileno=int(listener_fd)), lambda: parent.sendall(b"ready"))


if __name__ == "__main__":
    main(*sys.argv[1:])
