import socket
from collections.abc import Callable
from typing import Any

import uvicorn
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from durban_league.server import limits


def run(application: Any, listener: socket.socket, ready: Callable[[], None]) -> None:
    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            ready()

    config = uvicorn.Config(
        application,
        ws=WebSocketsSansIOProtocol,
        ws_max_size=limits.MESSAGE_BYTES,
        ws_ping_interval=limits.PING_SECONDS,
        ws_ping_timeout=limits.PONG_SECONDS,
        lifespan="off",
        log_config=None,
        access_log=False,
        # settings.PROXY_COUNT decides whom to believe.
        proxy_headers=False,
        timeout_graceful_shutdown=3,
    )
    Server(config).run([listener])
