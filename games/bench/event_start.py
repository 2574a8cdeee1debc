"""A large event's first two games: what seating everyone costs, and other tables' latency meanwhile."""

import asyncio
import gc
import time
from collections.abc import Awaitable, Sequence
from typing import Any

from django.db import connection
from django_tasks_db.models import DBTaskResult

from games import live, standings
from games.bench import entrants, scratch_site
from games.bench.browser import Browser
from games.bench.load import Load, percentiles
from games.bench.plan import Plan
from games.league.models import EventTable

TIMEOUT = 300
SETTLE = 3
FLAT_OUT = 3  # seconds


def measure(plan: Plan) -> dict[str, Any]:
    bookings = scratch_site.book_tables(plan)
    entered = entrants.book_event("Bench", plan.entrants)
    with scratch_site.serving(plan) as server:
        figures = scratch_site.run(_night(entered, server, Load(bookings, server.port, plan.pace)), TIMEOUT)
    return {**plan.described(connection.vendor), "entrants": plan.entrants, **figures}


async def _night(entered: entrants.Entered, server: scratch_site.Server, load: Load) -> dict[str, Any]:
    event, people = entered.event, await entrants.wait_at_events(server.port, [entered])

    async def seating(cause: Awaitable[object]) -> dict[str, float]:
        await asyncio.sleep(SETTLE)
        began, cpu, first = time.perf_counter(), server.cpu_seconds(), len(load.moves)
        requests = sum(person.requests for person in people)
        await cause
        seated = await entrants.take_seats(people, began)
        return {
            "first_seated_s": seated[0],
            "all_seated_s": seated[-1],
            "cpu_s": round(server.cpu_seconds() - cpu, 2),
            "requests": sum(person.requests for person in people) - requests,
            **percentiles(load.moves[first:]),
        }

    await load.start()
    # The clients' own pauses would count as the server's latency.
    gc.disable()
    first = await seating(people[0].tap("start"))
    # One table plays on, so that the next game waits until the others are back at the standings.
    *early, last = await asyncio.to_thread(lambda: list(event.tables.select_related("match__room")))
    assert last.match
    finished = [person for person in people if person.path != last.match.room.get_absolute_url()]
    await asyncio.to_thread(_finish, early)
    for person in finished:
        await person.until(lambda person=person: "back-to-event" in person.panel)  # type: ignore[misc]
    await asyncio.to_thread(_wait_for_jobs)
    await asyncio.to_thread(entrants.as_if_shown, event)
    later = await seating(_go_back(finished, last))

    for person in people:
        person.close()
    move = await _cpu_of_a_move(server, load)
    await load.stop()
    for game in (first, later):
        game["moves_per_entrant"] = round(game["cpu_s"] / len(people) / move, 1)
    later = {f"later_{name}": figure for name, figure in later.items()}
    return {**first, **later, "cpu_ms_per_move": round(1000 * move, 3)}


def _finish(tables: Sequence[EventTable]) -> None:
    for table in tables:
        assert table.match
        live.play_out(table.match)
        standings.count_match(table.match.pk)


def _wait_for_jobs() -> None:
    """The last game's reviews are no part of seating the next."""
    while DBTaskResult.objects.filter(status__in=("READY", "RUNNING")).exists():
        time.sleep(0.5)


async def _go_back(people: Sequence[Browser], last: EventTable) -> None:
    async with asyncio.TaskGroup() as going:
        for person in people:
            going.create_task(person.go_back())
            # Starting them all in one go would stall the clients of the other tables.
            await asyncio.sleep(0.001)
    await asyncio.to_thread(_finish, [last])


async def _cpu_of_a_move(server: scratch_site.Server, load: Load) -> float:
    load.go_flat_out()
    await asyncio.sleep(SETTLE)
    cpu, moves = server.cpu_seconds(), len(load.moves)
    await asyncio.sleep(FLAT_OUT)
    return (server.cpu_seconds() - cpu) / (len(load.moves) - moves)
