"""One benchmark, from seating the tables to the figures."""

import asyncio
import gc
import time
from collections.abc import Sequence
from itertools import cycle
from typing import Any, NamedTuple

from django.db import connection

from games.bench import scratch_site
from games.bench.load import Booking, ScriptedTable, Tally, fetch, percentiles
from games.bench.plan import BenchFailed, Plan

WARM_UP = 4  # seconds, as the peer gets
HEARTBEAT = 10  # as a browser's
PATIENCE = 30
SEATING_AT_ONCE = 10


class Reading(NamedTuple):
    at: float
    moves: int
    matches: int
    received: int
    cpu: float
    memory: int


def measure(plan: Plan) -> dict[str, Any]:
    bookings = scratch_site.book_tables(plan)
    tally = Tally()
    with scratch_site.serving(plan) as server:
        fetch(server.port, bookings[0].page, bookings[0].cookies[0], tally)
        empty = server.memory()
        readings = scratch_site.run(_play(plan, bookings, server, tally))
    first, last = readings[0], readings[-1]
    latencies = sorted(move.seconds for move in tally.moves[first.moves : last.moves])
    if tally.faults:
        raise BenchFailed(f"{len(tally.faults)} things went wrong. The first: {tally.faults[0]}")
    if not latencies:
        raise BenchFailed("No move was made in that time. Raise --seconds or --pace.")
    if missing := scratch_site.count_missing(tally.moves):
        raise BenchFailed(f"{missing} of the {len(tally.moves)} moves that were shown are not stored.")
    moves = len(latencies)
    return {
        **plan.described(connection.vendor),
        "moves": moves,
        "matches": last.matches - first.matches,
        "moves_per_s": round(moves / (last.at - first.at), 1),
        **percentiles(latencies),
        "bytes_per_move_per_seat": round((last.received - first.received) / moves / scratch_site.SEATS),
        "cpu_ms_per_move": round(1000 * (last.cpu - first.cpu) / moves, 3),
        "kb_per_socket": round((last.memory - empty) / 1024 / plan.tables / scratch_site.SEATS, 1),
        "memory_mb": [round(reading.memory / 2**20, 1) for reading in readings],
    }


async def _play(
    plan: Plan, bookings: Sequence[Booking], server: scratch_site.Server, tally: Tally
) -> list[Reading]:
    tables = [ScriptedTable(booking, server.port, plan.pace, tally) for booking in bookings]
    wires = [wire for table in tables for wire in table.wires]

    def reading() -> Reading:
        received = sum(wire.received for wire in wires)
        return Reading(
            time.perf_counter(),
            len(tally.moves),
            tally.matches,
            received,
            server.cpu_seconds(),
            server.memory(),
        )

    try:
        for start in range(0, len(tables), SEATING_AT_ONCE):
            seating = [table.sit_down() for table in tables[start : start + SEATING_AT_ONCE]]
            await asyncio.wait_for(asyncio.gather(*seating), PATIENCE)
    except (TimeoutError, OSError) as error:
        raise BenchFailed(f"The tables could not be seated: {error!r}") from error
    # A collection here would be timed as the server's delay.
    gc.disable()
    tally.running = True
    for number, table in enumerate(tables):
        table.start(number / len(tables))
    beside = [
        asyncio.create_task(_beat(tables)),
        asyncio.create_task(_browse(plan, bookings, server.port, tally)),
    ]
    await asyncio.sleep(WARM_UP)
    readings = [reading()]
    if plan.matches:
        for quarter in range(1, 5):
            while tally.matches < plan.matches * quarter / 4 and not tally.faults:
                await asyncio.sleep(0.1)
            readings.append(reading())
    else:
        await asyncio.sleep(plan.seconds)
        readings.append(reading())
    tally.running = False
    for task in beside:
        task.cancel()
    give_up = time.monotonic() + PATIENCE
    while any(table.waiting for table in tables) and not tally.faults:
        await asyncio.sleep(0.05)
        if time.monotonic() > give_up:
            tally.faults.append("a move was never answered")
    for wire in wires:
        wire.close()
    return readings


async def _beat(tables: Sequence[ScriptedTable]) -> None:
    start = time.monotonic()
    for number, table in enumerate(cycle(tables), 1):
        await asyncio.sleep(start + number * HEARTBEAT / len(tables) - time.monotonic())
        for wire in table.wires:
            wire.send(b'{"action":"ping"}')


async def _browse(plan: Plan, bookings: Sequence[Booking], port: int, tally: Tally) -> None:
    for booking in cycle(bookings if plan.pages else ()):
        for path in ("/", booking.page, "/leaderboard/", "/rules/"):
            loading = asyncio.to_thread(fetch, port, path, booking.cookies[0], tally)
            await asyncio.gather(loading, asyncio.sleep(1 / plan.pages))
