import asyncio
import socket
import zlib
from collections.abc import Callable
from typing import Any

import uvicorn
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory
from websockets.protocol import State

from durban_league.server import frames, limits

# A small window, and none kept for what the browser sends: zlib's defaults take 300 KB a socket.
COMPRESSION = ServerPerMessageDeflateFactory(
    server_max_window_bits=12, client_no_context_takeover=True, compress_settings={"memLevel": 2, "level": 2}
)


class Socket(WebSocketsSansIOProtocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.conn.available_extensions = [COMPRESSION]
        self.transport.set_write_buffer_limits(limits.UNSENT_BYTES)

    async def send(self, message: Any) -> None:
        text = message.get("text")
        if text is None or self.conn.state is not State.OPEN or self.transport.is_closing():
            await super().send(message)
        elif self.conn.extensions:
            # The library's own path builds three objects for each frame.
            self.transport.write(_compressed(self.conn.extensions[0], text.encode()))
        else:
            self.transport.write(frames.frame(frames.TEXT, text.encode()))

    def send_receive_event_to_app(self) -> None:
        # Uvicorn stops and restarts reading around every message. It is enough to stop once they queue up.
        keep_reading = self.queue.empty() and not self.read_paused
        self.read_paused |= keep_reading
        super().send_receive_event_to_app()
        self.read_paused &= not keep_reading

    def pause_writing(self) -> None:
        self.transport.abort()


def _compressed(deflate: Any, payload: bytes) -> bytes:
    """RFC 7692, section 7.2.1."""
    if deflate.local_no_context_takeover:
        return frames.frame(frames.TEXT, payload)
    packed = deflate.encoder.compress(payload) + deflate.encoder.flush(zlib.Z_SYNC_FLUSH)
    return frames.frame(frames.TEXT | frames.COMPRESSED, packed[:-4])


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
