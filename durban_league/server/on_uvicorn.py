import asyncio
import socket
from collections.abc import Callable
from typing import Any

import uvicorn
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.http11 import Request

from durban_league.server import limits


class Connection(HttpToolsProtocol):
    """Uvicorn would wait for ever for the rest of a request, and take headers of any size."""

    silence: asyncio.TimerHandle
    head_bytes: int | None = None  # None unless a request's headers are arriving

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.silence = self.loop.call_later(limits.IDLE_SECONDS, transport.abort)

    def data_received(self, data: bytes) -> None:
        self.silence.cancel()
        super().data_received(data)
        if self.head_bytes is not None:
            self.head_bytes += len(data)
            if self.head_bytes > limits.HEAD_BYTES:
                self.transport.close()
        if self.transport.get_protocol() is self:  # it has not become a socket
            self.silence = self.loop.call_later(limits.IDLE_SECONDS, self.transport.abort)

    def connection_lost(self, exc: Exception | None) -> None:
        self.silence.cancel()
        super().connection_lost(exc)

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self.head_bytes = 0

    def on_headers_complete(self) -> None:
        self.head_bytes = None
        if (
            len(self.url) + sum(len(name) + len(value) + 4 for name, value in self.headers)
            > limits.HEAD_BYTES
        ):
            raise ValueError("The headers are too long.")  # Uvicorn answers 400
        super().on_headers_complete()


class UvicornSocket(WebSocketsSansIOProtocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.transport.set_write_buffer_limits(limits.UNSENT_BYTES)

    def pause_writing(self) -> None:
        # Uvicorn would wait for ever for a client that has stopped reading.
        self.transport.abort()

    def handle_connect(self, event: Request) -> None:
        headers = event.headers
        if "Sec-WebSocket-Extensions" in headers and is_apples(" ".join(headers.get_all("User-Agent"))):
            del headers["Sec-WebSocket-Extensions"]
        super().handle_connect(event)


def is_apples(user_agent: str) -> bool:
    """Safari, and every browser on an iPhone. Their sockets ask for compression, but several releases then
    drop the connection on frames that they fail to unpack, and a page cannot decline it."""
    return "AppleWebKit/" in user_agent and "Chrome/" not in user_agent


def run(application: Any, listener: socket.socket, ready: Callable[[], None]) -> None:
    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            ready()

    config = uvicorn.Config(
        application,
        http=Connection,
        ws=UvicornSocket,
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
