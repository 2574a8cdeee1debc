"""A minimal WebSocket client (RFC 6455 and 7692).

A library's client costs more for each message than the server does, so on a small machine the benchmark would
measure the client. Like a browser, this one offers compression.
"""

import asyncio
import base64
import os
import zlib
from collections.abc import Callable

TEXT, CLOSE, PING, PONG = 0x1, 0x8, 0x9, 0xA
FINAL, COMPRESSED, MASKED = 0x80, 0x40, 0x80


def cookie_header(cookies: dict[str, str]) -> str:
    return "; ".join(f"{name}={value}" for name, value in cookies.items())


class Wire(asyncio.Protocol):
    def __init__(self, on_text: Callable[[bytes], None], lost: Callable[[], None]) -> None:
        self.received = 0  # bytes, as they crossed the network
        self._on_text, self._lost = on_text, lost
        self._unread = b""
        self._opened = asyncio.Event()
        self._inflate = zlib.decompressobj(-zlib.MAX_WBITS)

    async def open(self, port: int, path: str, cookies: dict[str, str]) -> None:
        self._transport, _ = await asyncio.get_running_loop().create_connection(
            lambda: self, "127.0.0.1", port
        )
        headers = {
            "Host": f"127.0.0.1:{port}",
            "Origin": f"http://127.0.0.1:{port}",
            "Cookie": cookie_header(cookies),
            "Connection": "Upgrade",
            "Upgrade": "websocket",
            "Sec-WebSocket-Key": base64.b64encode(os.urandom(16)).decode(),
            "Sec-WebSocket-Version": "13",
            "Sec-WebSocket-Extensions": "permessage-deflate; client_max_window_bits",
        }
        lines = [f"GET {path} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items()), "", ""]
        self._transport.write("\r\n".join(lines).encode())
        await self._opened.wait()

    def send(self, payload: bytes, opcode: int = TEXT) -> None:
        size = len(payload)
        length = bytes([MASKED | size]) if size < 126 else bytes([MASKED | 126]) + size.to_bytes(2)
        # A mask of zeros leaves the payload as it is.
        self._transport.write(bytes([FINAL | opcode]) + length + bytes(4) + payload)

    def close(self) -> None:
        self._lost = lambda: None
        self._transport.close()

    def connection_lost(self, error: Exception | None) -> None:
        self._lost()

    def data_received(self, data: bytes) -> None:
        self.received += len(data)
        data = self._unread + data
        if not self._opened.is_set() and b"\r\n\r\n" in data:
            head, _, data = data.partition(b"\r\n\r\n")
            if head.startswith(b"HTTP/1.1 101"):
                self._opened.set()
            else:
                self._transport.close()
        while self._opened.is_set() and len(data) >= 2:
            start = {126: 4, 127: 10}.get(data[1], 2)
            end = start + (data[1] if start == 2 else int.from_bytes(data[2:start]))
            if len(data) < end:
                break
            self._frame(data[0], data[start:end])
            data = data[end:]
        self._unread = data

    def _frame(self, first: int, payload: bytes) -> None:
        opcode = first & 0xF
        if opcode == TEXT:
            if first & COMPRESSED:
                payload = self._inflate.decompress(payload + b"\0\0\xff\xff")
            self._on_text(payload)
        elif opcode == PING:
            self.send(payload, PONG)
        elif opcode == CLOSE:
            self._transport.close()
