"""Notices between workers, over Redis. They only save time: a sweep catches up with a lost one."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Sequence
from secrets import token_hex
from typing import Any, TypeAlias

from channels.layers import get_channel_layer

logger = logging.getLogger(__name__)

# A name, then its arguments: only what msgpack can carry.
Notice: TypeAlias = Sequence[Any]

GROUP = "workers"
BACKLOG = 5000
RETRY = 1.0


class PubSub:
    def __init__(self) -> None:
        self._layer = get_channel_layer()
        self.shared = self._layer is not None  # whether there can be other workers
        self._worker = token_hex(8)
        self._unsent: deque[Notice] = deque(maxlen=BACKLOG)
        self._ready = asyncio.Event()

    def publish(self, *notice: Any) -> None:
        if self.shared:
            self._unsent.append(notice)
            self._ready.set()

    async def keep_sending(self) -> None:
        while await self._ready.wait():
            self._ready.clear()
            batch = list(self._unsent)
            self._unsent.clear()
            try:
                await self._layer.group_send(
                    GROUP, {"type": "notices", "from": self._worker, "notices": batch}
                )
            except Exception as error:
                logger.warning("Dropped %d notices: %s", len(batch), error)
                await asyncio.sleep(RETRY)

    async def keep_listening(self, handle: Callable[[Notice], None]) -> None:
        channel = None
        while True:
            try:
                channel = channel or await self._layer.new_channel()
                await self._layer.group_add(GROUP, channel)
                while True:
                    message = await self._layer.receive(channel)
                    for notice in message["notices"] if message["from"] != self._worker else ():
                        handle(notice)
            except Exception as error:
                logger.warning("Not hearing other workers: %s", error)
                await asyncio.sleep(RETRY)
