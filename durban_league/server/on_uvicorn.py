import asyncio
import socket
from collections.abc import Callable
from typing import Any

import uvicorn
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory
from websockets.protocol import State

from durban_league.server import frames, limits
from durban_league.server.deflate import WINDOW_BITS, Deflate

COMPRESSION = ServerPerMessageDeflateFactory(
    server_max_window_bits=WINDOW_BITS, client_no_context_takeover=True
)


class Socket(WebSocketsSansIOProtocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.conn.available_extensions = [COMPRESSION]
        self.transport.set_write_buffer_limits(limits.UNSENT_BYTES)

    async def run_asgi(self) -> None:
        self.deflate = _take_over(self.conn.extensions[0]) if self.conn.extensions else None
        await super().run_asgi()

    async def send(self, message: Any) -> None:
        if message.get("text") is None:
            await super().send(message)
        else:
            self.send_now(message["text"])

    def send_now(self, text: str) -> None:
        if self.conn.state is State.OPEN and not self.transport.is_closing():
            data = text.encode()
            self.transport.write(
                self.deflate.frame(data) if self.deflate else frames.frame(frames.TEXT, data)
            )

    def send_receive_event_to_app(self) -> None:
        # Uvicorn stops and restarts reading around every message. It is enough to stop once they queue up.
        keep_reading = self.queue.empty() and not self.read_paused
        self.read_paused |= keep_reading
        super().send_receive_event_to_app()
        self.read_paused &= not keep_reading

    def pause_writing(self) -> None:
        self.transport.abort()


def _take_over(agreed: Any) -> Deflate | None:
    """The library agrees terms and unpacks; its own compressor would only take up memory."""
    agreed.encoder = None
    # A client may ask for a smaller window, or none. Browsers don't, and such a one gets plain frames.
    usual = agreed.local_max_window_bits == WINDOW_BITS and not agreed.local_no_context_takeover
    return Deflate() if usual else None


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
