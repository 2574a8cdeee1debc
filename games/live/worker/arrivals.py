"""Looking up the rooms that sockets arrive at. A whole event arrives at once, so they share queries."""

import asyncio
from dataclasses import dataclass, field

from games.live.tables import snapshot
from games.live.worker import database


@dataclass
class _Batch:
    room_ids: set[int] = field(default_factory=set)
    found: dict[int, snapshot.Stored] | None = None


class Arrivals:
    def __init__(self) -> None:
        self._next = _Batch()
        # It also lets them through one at a time, so that other tables' moves run in between.
        self._turn = asyncio.Lock()

    async def look_up(self, room_id: int) -> snapshot.Stored | None:
        """The answer is always read after the question: all who ask during one query share the next."""
        batch = self._next
        batch.room_ids.add(room_id)
        async with self._turn:
            if batch is self._next:
                self._next = _Batch()
            if batch.found is None:
                batch.found = await database.read(snapshot.stored, batch.room_ids)
            return batch.found.get(room_id)
