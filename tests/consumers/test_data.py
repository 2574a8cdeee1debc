"""What moves cost a player in data."""

import asyncio
import json
from importlib.metadata import version

import pytest

from games.bench.reader import Reader
from games.bench.scratch_site import log_in
from games.bench.wire import Wire
from games.live.address import socket_path
from tests.factories import make_match, make_player
from tests.support.sockets import PATIENCE

MOVES = 200


class Seat:
    def __init__(self):
        self.table, self._frames = Reader(), asyncio.Queue()
        self.wire = Wire(self._frames.put_nowait, lambda: None)

    async def next(self):
        """Wait for a frame that shows a position."""
        while not self.table.read(await asyncio.wait_for(self._frames.get(), PATIENCE)):
            pass

    def move(self):
        table = self.table
        move = {"action": "move", "match": table.match, "seen": table.version, "move": table.choose()}
        self.wire.send(json.dumps(move).encode())


@pytest.mark.skipif(version("autobahn") == "24.4.2", reason="It does not compress.")
def test_a_move_costs_each_seat_at_most_120_bytes(server):
    people = [make_player(name) for name in ("Thandeka", "Sipho", "Priya", "Johan")]
    path = socket_path(make_match(*people, seed="1" * 64, end_at=20).room)
    cookies = [log_in(person) for person in people]

    async def play():
        seats = [Seat() for _ in people]
        for seat, login in zip(seats, cookies, strict=True):
            await seat.wire.open(server.port, path, login)
            await seat.next()
            seat.wire.received = 0
        while (moves := seats[0].table.version) < MOVES:
            for seat in seats:
                if seat.table.my_turn:
                    seat.move()
            for seat in seats:
                await seat.next()
        for seat in seats:
            seat.wire.close()
        return [seat.wire.received / moves for seat in seats]

    assert 0 < max(asyncio.run(play())) <= 120
