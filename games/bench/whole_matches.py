"""`bench --whole-matches`: matches a second with all that surrounds them, then the CPU of each step."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from django.db import connection

from games.bench import scratch_site
from games.bench.plan import BenchFailed, Plan
from games.bench.sitting import MATCHES, Sitting
from games.models import Match

WARM_UP = 4  # seconds, as the peer gets
TIMEOUT = 120
# The steps are timed at this many tables, one after another, so that none shares a commit with another.
TABLES_TIMED = 10
SETTLE = 0.1


def measure(plan: Plan) -> dict[str, Any]:
    with scratch_site.serving(plan) as server:
        steps = scratch_site.run(_time_steps(server, min(plan.tables, TABLES_TIMED)), TIMEOUT)
        figures, shown = scratch_site.run(_flat_out(plan, server), plan.seconds + TIMEOUT)
    if missing := len(shown) - Match.objects.counting().filter(slug__in=shown).count():
        raise BenchFailed(f"{missing} of the {len(shown)} matches that were shown are not counted.")
    return {**plan.described(connection.vendor), **figures, "cpu_ms": steps}


async def _flat_out(plan: Plan, server: scratch_site.Server) -> tuple[dict[str, Any], list[str]]:
    shown: list[str] = []
    moves: list[int] = []

    async def keep_playing(matches: int) -> None:
        while True:
            sitting = Sitting(server.port)
            await sitting.gather()
            for left in reversed(range(matches)):
                before = sitting.moves
                await sitting.finish()
                shown.append(sitting.people[0].table.match)
                moves.append(sitting.moves - before)
                if left:
                    await sitting.rematch()
            sitting.close()
            matches = MATCHES

    async def watch() -> dict[str, Any]:
        # Every table gathers at once at the start, so skip that and measure the steady state.
        while len(shown) < plan.tables:
            await asyncio.sleep(0.1)
        await asyncio.sleep(WARM_UP)
        first, began, cpu = len(shown), time.perf_counter(), server.cpu_seconds()
        await asyncio.sleep(plan.seconds)
        if not (matches := len(shown) - first):
            raise BenchFailed("No match was finished in that time. Raise --seconds.")
        return {
            "matches": matches,
            "matches_per_s": round(matches / (time.perf_counter() - began), 2),
            "moves_per_match": round(sum(moves[first:]) / matches, 1),
            "cpu_ms_per_match": round(1000 * (server.cpu_seconds() - cpu) / matches, 1),
        }

    # First sittings of different lengths, so that the tables do not all gather again together.
    tables = [asyncio.create_task(keep_playing(1 + table % MATCHES)) for table in range(plan.tables)]
    done, _ = await asyncio.wait([asyncio.create_task(watch()), *tables], return_when=asyncio.FIRST_COMPLETED)
    return done.pop().result(), list(shown)  # type: ignore[return-value]


async def _time_steps(server: scratch_site.Server, tables: int) -> dict[str, float]:
    """Milliseconds of CPU for each step at one table."""
    warm_up, *sittings = [Sitting(server.port) for _ in range(tables + 1)]
    for step in (Sitting.gather, Sitting.finish, Sitting.rematch):
        await step(warm_up)

    async def timed(step: Callable[[Sitting], Awaitable[None]]) -> float:
        before = server.cpu_seconds()
        for sitting in sittings:
            await step(sitting)
        await asyncio.sleep(SETTLE)
        return round(1000 * (server.cpu_seconds() - before) / tables, 1)

    steps = {
        "gather": await timed(Sitting.gather),
        "play": await timed(partial(Sitting.play, to_the_end=False)),
        "result": await timed(Sitting.finish),
        "rematch": await timed(Sitting.rematch),
    }
    for sitting in (warm_up, *sittings):
        sitting.close()
    return steps | {"move": round(steps["play"] * tables / sum(sitting.moves - 1 for sitting in sittings), 2)}
