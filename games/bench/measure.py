"""One benchmark, from seating the tables to the figures."""

import asyncio
import gc
import time
from collections.abc import Sequence
from contextlib import suppress
from itertools import cycle
from typing import Any, NamedTuple

from django.db import connection

from games.bench import scratch_site
from games.bench.browser import Browser
from games.bench.load import Booking, Load, ScriptedTable, percentiles
from games.bench.plan import BenchFailed, Plan

WARM_UP = 4  # seconds, as the peer gets
PING_SECONDS = 10  # as in a browser


class Reading(NamedTuple):
    at: float
    moves: int
    matches: int
    received: int
    cpu: float
    memory: int


def measure(plan: Plan) -> dict[str, Any]:
    bookings = scratch_site.book_tables(plan)
    with scratch_site.serving(plan) as server:
        load = Load(bookings, server.port, plan.pace)
        empty, readings = scratch_site.run(_play(plan, bookings[0], server, load))
    if missing := scratch_site.count_missing(load.moves):
        raise BenchFailed(f"{missing} of the {len(load.moves)} moves that were shown are not stored.")
    first, last = readings[0], readings[-1]
    moves = last.moves - first.moves
    return {
        **plan.described(connection.vendor),
        "moves": moves,
        "matches": last.matches - first.matches,
        "moves_per_s": round(moves / (last.at - first.at), 1),
        **percentiles(load.moves[first.moves : last.moves]),
        "bytes_per_move_per_seat": round((last.received - first.received) / moves / scratch_site.SEATS),
        "cpu_ms_per_move": round(1000 * (last.cpu - first.cpu) / moves, 3),
        "kb_per_socket": round((last.memory - empty) / 1024 / plan.tables / scratch_site.SEATS, 1),
        "memory_mb": [round(reading.memory / 2**20, 1) for reading in readings],
    }


async def _play(
    plan: Plan, booking: Booking, server: scratch_site.Server, load: Load
) -> tuple[int, list[Reading]]:
    """The server's memory before any socket is open, and the readings taken during play."""

    def reading() -> Reading:
        received, cpu = sum(wire.received for wire in load.wires), server.cpu_seconds()
        return Reading(time.perf_counter(), len(load.moves), load.matches, received, cpu, server.memory())

    visitor = Browser(server.port, booking.cookies[0])
    await visitor.request(booking.page, None, {})
    empty = server.memory()
    await load.start()
    # A garbage collection here would be timed as the server's delay.
    gc.disable()
    beside = asyncio.gather(_ping(load.tables), _browse(visitor, booking.page, plan.pages))
    await asyncio.sleep(WARM_UP)
    readings = [reading()]
    if plan.matches:
        for quarter in range(1, 5):
            while load.matches < plan.matches * quarter / 4 and not load.faults:
                await asyncio.sleep(0.1)
            readings.append(reading())
    else:
        await asyncio.sleep(plan.seconds)
        readings.append(reading())
    await load.stop()
    beside.cancel()
    with suppress(asyncio.CancelledError):
        await beside  # raises if a page failed
    return empty, readings


async def _ping(tables: Sequence[ScriptedTable]) -> None:
    start = time.monotonic()
    for number, table in enumerate(cycle(tables), 1):
        await asyncio.sleep(start + number * PING_SECONDS / len(tables) - time.monotonic())
        for wire in table.wires:
            wire.send(b'{"action":"ping"}')


async def _browse(visitor: Browser, room: str, pages_a_second: float) -> None:
    for path in cycle(("/", room, "/leaderboard/", "/rules/") if pages_a_second else ()):
        await asyncio.gather(visitor.request(path, None, {}), asyncio.sleep(1 / pages_a_second))
