"""Sending to one socket from code that cannot wait for it."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any

from durban_league.server.frames import SEND_NOW
from games.live.audience import TRY_LATER

Message = dict[str, Any]

UNSENT_FRAMES = 200


class Outbox:
    """Our own servers take a frame at once. Under any other, frames queue for ASGI's `send`."""

    __slots__ = ("_queue", "_send", "_send_now", "_sender", "closed")

    def __init__(self, scope: Mapping[str, Any], send: Callable[[Message], Awaitable[None]]) -> None:
        self.closed = False
        self._send = send
        self._send_now: Callable[[str], None] | None = scope.get("extensions", {}).get(SEND_NOW)
        self._queue: list[Message] = []
        self._sender: asyncio.Task[None] | None = None

    def put(self, frame: str) -> None:
        if self.closed:
            return
        if self._send_now:
            self._send_now(frame)
        elif len(self._queue) < UNSENT_FRAMES:
            self._enqueue({"type": "websocket.send", "text": frame})
        else:
            self._queue.clear()
            self.close(TRY_LATER, "The connection was too slow.")

    def close(self, code: int, reason: str) -> None:
        if not self.closed:
            self.closed = True
            self._enqueue({"type": "websocket.close", "code": code, "reason": reason})

    def abandon(self) -> None:
        self.closed = True
        if self._sender:
            self._sender.cancel()

    def _enqueue(self, message: Message) -> None:
        self._queue.append(message)
        if self._sender is None:
            self._sender = asyncio.create_task(self._drain())

    async def _drain(self) -> None:
        # Servers raise their own errors for a peer that has gone; its disconnect message follows.
        with suppress(Exception):
            while self._queue:
                await self._send(self._queue.pop(0))
        self._sender = None
