"""Tables of four scripted people, and the count of what they get done."""

import asyncio
import json
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from http.client import HTTPConnection
from typing import NamedTuple

from django.conf import settings

from games.bench.reader import Reader
from games.bench.wire import Wire

# Any 32 letters will do.
CSRF = "b" * 32


class Booking(NamedTuple):
    """A room, and its people's session cookies."""

    page: str
    socket: str
    cookies: Sequence[str]


class Counted(NamedTuple):
    match: str
    number: int
    move: str
    seconds: float


@dataclass
class Tally:
    """Shared by all tables. A move counts once all four seats have it."""

    moves: list[Counted] = field(default_factory=list)
    matches: int = 0
    faults: list[str] = field(default_factory=list)
    running: bool = False


class ScriptedTable:
    def __init__(self, booking: Booking, port: int, pace: float | None, tally: Tally) -> None:
        self.booking, self.port, self.tally = booking, port, tally
        self.interval = 1 / pace if pace else 0.0
        self.readers = [Reader() for _ in booking.cookies]
        dropped = partial(tally.faults.append, "a socket was dropped")
        self.wires = [Wire(partial(self._hear, reader), dropped) for reader in self.readers]
        self._seated = asyncio.Event()
        self._flying: tuple[str, int, str, float] | None = None
        self._next_at = 0.0
        self._timer: asyncio.TimerHandle | None = None
        self._rematch_of = ""

    @property
    def waiting(self) -> bool:
        """Whether a move is yet to be answered."""
        return self._flying is not None

    async def sit_down(self) -> None:
        for wire, cookie in zip(self.wires, self.booking.cookies, strict=True):
            await wire.open(self.port, self.booking.socket, f"{cookie}; {settings.CSRF_COOKIE_NAME}={CSRF}")
        await self._seated.wait()

    def start(self, phase: float) -> None:
        """`phase` is how far through their interval this table's moves fall, from 0 to 1."""
        self._next_at = time.perf_counter() + phase * self.interval
        self._move()

    def _hear(self, reader: Reader, frame: bytes) -> None:
        if not reader.read(frame):
            if frame.startswith(b'<p id="refusal"'):
                self.tally.faults.append(frame.decode())
            return
        for other in self.readers:
            if other.version != reader.version or other.match != reader.match:
                return
        self._seated.set()
        if self._flying:
            match, number, move, sent_at = self._flying
            if reader.version == number and reader.match == match:
                return
            self.tally.moves.append(Counted(match, number, move, time.perf_counter() - sent_at))
            self._flying = None
        if reader.over and self._rematch_of != reader.match:
            self._rematch_of = reader.match
            self.tally.matches += 1
            self._ask_for_rematch()
        elif self._timer is None:
            self._move()

    def _move(self) -> None:
        self._timer = None
        if not self.tally.running or self._flying:
            return
        now = time.perf_counter()
        if now < self._next_at - 0.001:
            self._timer = asyncio.get_running_loop().call_later(self._next_at - now, self._move)
            return
        for reader, wire in zip(self.readers, self.wires, strict=True):
            if reader.my_turn:
                move = reader.choose()
                self._flying = (reader.match, reader.version, move, now)
                self._next_at = max(self._next_at + self.interval, now) if self.interval else 0.0
                message = {"action": "move", "match": reader.match, "seen": reader.version, "move": move}
                wire.send(json.dumps(message).encode())
                return

    def _ask_for_rematch(self) -> None:
        for wire in self.wires:
            wire.send(json.dumps({"action": "rematch", "match": self._rematch_of}).encode())


def fetch(port: int, path: str, cookie: str, tally: Tally) -> None:
    connection = HTTPConnection("127.0.0.1", port, timeout=30)
    try:
        connection.request("GET", path, headers={"Cookie": cookie, "Accept-Encoding": "gzip"})
        response = connection.getresponse()
        response.read()
        if response.status >= 400:
            tally.faults.append(f"{path} got {response.status}")
    except OSError as error:
        tally.faults.append(f"{path} failed: {error}")
    finally:
        connection.close()


def percentiles(seconds: Sequence[float]) -> dict[str, float]:
    """Of latencies that are in order."""
    at = {"p50_ms": len(seconds) // 2, "p99_ms": len(seconds) * 99 // 100}
    return {name: round(1000 * seconds[index], 2) for name, index in at.items()}
