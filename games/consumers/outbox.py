"""A queue of frames for one socket, so that senders never wait for a slow client."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from games.live.worker.sockets import TRY_LATER

AsgiMessage = dict[str, Any]

# The most characters that may wait for one client. A whole table is a small part of this.
UNSENT = 512 * 1024


class Outbox:
    __slots__ = ("_queue", "_sender", "_unsent", "closed")

    def __init__(self, send: Callable[[AsgiMessage], Awaitable[None]]) -> None:
        self.closed = False
        self._unsent = 0
        self._queue: asyncio.Queue[AsgiMessage] = asyncio.Queue()
        self._sender = asyncio.create_task(self._keep_sending(send))

    def put(self, frame: str) -> None:
        if self.closed:
            return
        self._unsent += len(frame)
        if self._unsent <= UNSENT:
            # Only moves are compressed. Another player can trigger any other frame at will, with a name of
            # their choice in it, and its compressed size would reveal the cards (the CRIME attack).
            is_move = frame.startswith('<p id="status"')
            self._queue.put_nowait({"type": "websocket.send", "text": frame, "compress": is_move})
            return
        while not self._queue.empty():
            self._queue.get_nowait()
        self.close(TRY_LATER, "The connection was too slow.")

    def close(self, code: int, reason: str) -> None:
        if not self.closed:
            self.closed = True
            self._queue.put_nowait({"type": "websocket.close", "code": code, "reason": reason})

    def abandon(self) -> None:
        self.closed = True
        self._sender.cancel()

    async def _keep_sending(self, send: Callable[[AsgiMessage], Awaitable[None]]) -> None:
        # `send` raises if the client has gone. The consumer then gets a disconnect message and cleans up.
        with suppress(Exception):
            while True:
                message = await self._queue.get()
                await send(message)
                self._unsent -= len(message.get("text", ""))
