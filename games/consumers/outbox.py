"""Sending on one socket, so that senders never wait for a slow client."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any

from games.live.worker.sockets import TRY_LATER

AsgiMessage = dict[str, Any]
Send = Callable[[AsgiMessage], Awaitable[None]]

# The most characters that may wait for one client. A whole table is a small part of this.
UNSENT = 512 * 1024


def outbox_for(scope: Mapping[str, Any], send: Send) -> "Outbox":
    """Our own server offers a `send` that needs no await, which saves a task switch for every frame."""
    extension = scope.get("extensions", {}).get("durban.send_now")
    return Outbox(extension["send"]) if extension else QueuedOutbox(send)


class Outbox:
    def __init__(self, send_now: Callable[[AsgiMessage], None]) -> None:
        self.closed = False
        self._send_now = send_now

    def put(self, frame: str) -> None:
        if not self.closed:
            # Only moves are compressed. Another player can trigger any other frame at will, with a name of
            # their choice in it, and its compressed size would reveal the cards (the CRIME attack).
            is_move = frame.startswith('<p id="status"')
            self._send_now({"type": "websocket.send", "text": frame, "compress": is_move})

    def close(self, code: int, reason: str) -> None:
        if not self.closed:
            self.closed = True
            self._send_now({"type": "websocket.close", "code": code, "reason": reason})

    def abandon(self) -> None:
        self.closed = True


class QueuedOutbox(Outbox):
    """For other ASGI servers, whose `send` may wait for the client."""

    def __init__(self, send: Send) -> None:
        super().__init__(self._enqueue)
        self._unsent = 0
        self._queue: asyncio.Queue[AsgiMessage] = asyncio.Queue()
        self._sender = asyncio.create_task(self._keep_sending(send))

    def abandon(self) -> None:
        super().abandon()
        self._sender.cancel()

    def _enqueue(self, message: AsgiMessage) -> None:
        self._unsent += len(message.get("text", ""))
        if self._unsent <= UNSENT or self.closed:
            self._queue.put_nowait(message)
            return
        while not self._queue.empty():
            self._queue.get_nowait()
        self.close(TRY_LATER, "The connection was too slow.")

    async def _keep_sending(self, send: Send) -> None:
        # `send` raises if the client has gone. The consumer then gets a disconnect message and cleans up.
        with suppress(Exception):
            while True:
                message = await self._queue.get()
                await send(message)
                self._unsent -= len(message.get("text", ""))
