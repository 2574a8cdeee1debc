"""Tables of four scripted people, and the count of their moves."""

import asyncio
import json
import time
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from games.bench.plan import BenchFailed
from games.bench.reader import Reader
from games.bench.wire import Wire

TIMEOUT = 30
SEATING_AT_ONCE = 10


class Booking(NamedTuple):
    """A room, and its people's session cookies."""

    page: str
    socket: str
    cookies: Sequence[dict[str, str]]


class Counted(NamedTuple):
    match: str
    number: int
    move: str
    seconds: float


class Load:
    """All the tables. A move counts once all four seats have it."""

    def __init__(self, bookings: Sequence[Booking], port: int, pace: float | None) -> None:
        self.moves: list[Counted] = []
        self.faults: list[str] = []
        self.matches = 0
        self.running = False
        self.tables = [ScriptedTable(booking, port, pace, self) for booking in bookings]
        self.wires = [wire for table in self.tables for wire in table.wires]

    async def start(self) -> None:
        for first in range(0, len(self.tables), SEATING_AT_ONCE):
            seating = [table.sit_down() for table in self.tables[first : first + SEATING_AT_ONCE]]
            await asyncio.wait_for(asyncio.gather(*seating), TIMEOUT)
        self.running = True
        for number, table in enumerate(self.tables):
            table.start(number / len(self.tables))

    def go_flat_out(self) -> None:
        for table in self.tables:
            table.interval = 0.0

    async def stop(self) -> None:
        self.running = False
        give_up = time.monotonic() + TIMEOUT
        while any(table.unanswered for table in self.tables) and not self.faults:
            await asyncio.sleep(0.05)
            if time.monotonic() > give_up:
                self.faults.append("a move was never answered")
        for wire in self.wires:
            wire.close()
        if self.faults:
            raise BenchFailed(f"{len(self.faults)} things went wrong. The first: {self.faults[0]}")


class ScriptedTable:
    def __init__(self, booking: Booking, port: int, pace: float | None, load: Load) -> None:
        self.booking, self.port, self.load = booking, port, load
        self.interval = 1 / pace if pace else 0.0
        self.readers = [Reader() for _ in booking.cookies]
        dropped = partial(load.faults.append, "a socket was dropped")
        self.wires = [Wire(partial(self._receive, reader), dropped) for reader in self.readers]
        self._seated = asyncio.Event()
        self.unanswered: tuple[str, int, str, float] | None = None
        self._next_at = 0.0
        self._timer: asyncio.TimerHandle | None = None
        self._rematch_of = ""

    async def sit_down(self) -> None:
        for wire, cookies in zip(self.wires, self.booking.cookies, strict=True):
            await wire.open(self.port, self.booking.socket, cookies)
        await self._seated.wait()

    def start(self, phase: float) -> None:
        """`phase` is how far through their interval this table's moves fall, from 0 to 1."""
        self._next_at = time.perf_counter() + phase * self.interval
        self._move()

    def _receive(self, reader: Reader, frame: bytes) -> None:
        if not reader.read(frame):
            if frame.startswith(b'<p id="refusal"'):
                self.load.faults.append(frame.decode())
            return
        for other in self.readers:
            if other.version != reader.version or other.match != reader.match:
                return
        self._seated.set()
        if self.unanswered:
            match, number, move, sent_at = self.unanswered
            if reader.version == number and reader.match == match:
                return
            self.load.moves.append(Counted(match, number, move, time.perf_counter() - sent_at))
            self.unanswered = None
        if reader.over and self._rematch_of != reader.match:
            self._rematch_of = reader.match
            self.load.matches += 1
            for wire in self.wires:
                wire.send(json.dumps({"action": "rematch", "match": reader.match}).encode())
        elif self._timer is None:
            self._move()

    def _move(self) -> None:
        self._timer = None
        if not self.load.running or self.unanswered:
            return
        now = time.perf_counter()
        if now < self._next_at - 0.001:
            self._timer = asyncio.get_running_loop().call_later(self._next_at - now, self._move)
            return
        for reader, wire in zip(self.readers, self.wires, strict=True):
            if reader.my_turn:
                move = reader.choose()
                self.unanswered = (reader.match, reader.version, move, now)
                self._next_at = max(self._next_at + self.interval, now) if self.interval else 0.0
                message = {"action": "move", "match": reader.match, "seen": reader.version, "move": move}
                wire.send(json.dumps(message).encode())
                return


def percentiles(moves: Sequence[Counted]) -> dict[str, float]:
    if not moves:
        raise BenchFailed("No move was made in that time. Raise --seconds or --pace.")
    seconds = sorted(move.seconds for move in moves)
    return {f"p{rank}_ms": round(1000 * seconds[len(seconds) * rank // 100], 2) for rank in (50, 99)}
