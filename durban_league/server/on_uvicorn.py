import asyncio
import socket
from collections.abc import Callable
from typing import Any

import uvicorn
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory

from durban_league.server import limits

# A small window, and none kept for what the browser sends: zlib's defaults take 300 KB a socket.
COMPRESSION = ServerPerMessageDeflateFactory(
    server_max_window_bits=12, client_no_context_takeover=True, compress_settings={"memLevel": 3, "level": 2}
)


class Socket(WebSocketsSansIOProtocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.conn.available_extensions = [COMPRESSION]
        self.transport.set_write_buffer_limits(limits.UNSENT_BYTES)

    def pause_writing(self) -> None:
        self.transport.abort()


def run(application: Any, listener: socket.socket, ready: Callable[[], None]) -> None:
    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            ready()

    config = uvicorn.Config(
        application,
        ws=Socket,
        ws_max_size=limits.MESSAGE_BYTES,
        ws_ping_interval=limits.PING_SECONDS,
        ws_ping_timeout=limits.PONG_SECONDS,
        timeout_keep_alive=limits.IDLE_SECONDS,
        lifespan="off",
        log_config=None,
        access_log=False,
        # settings.PROXY_COUNT decides whom to believe.
        proxy_headers=False,
        timeout_graceful_shutdown=3,
    )
    Server(config).run([listener])
