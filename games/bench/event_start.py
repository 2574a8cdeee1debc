"""A large event starts: how long until every seat has its hand, and other tables' latency meanwhile."""

import asyncio
import re
import time
from datetime import timedelta
from typing import Any

from django.db import connection, transaction
from django.utils import timezone

from accounts.models import Player
from games.bench import scratch_site
from games.bench.browser import Browser
from games.bench.load import Load, percentiles
from games.bench.plan import Plan
from games.demo import club as demo
from games.league.events import entries, schedule
from games.league.locking import changing
from games.league.models import Event

TIMEOUT = 180
SETTLE = 3
_OWN_TABLE = re.compile(r'href="(/t/\w+/)"')


def measure(plan: Plan) -> dict[str, Any]:
    bookings = scratch_site.book_tables(plan)
    event, logins = _book_event(plan.entrants)
    with scratch_site.serving(plan) as server:
        load = Load(bookings, server.port, plan.pace)
        people = [Browser(server.port, cookies, returning=True) for cookies in logins]
        figures = scratch_site.run(_start(event.get_absolute_url(), people, server, load), TIMEOUT)
    return {**plan.described(connection.vendor), "entrants": plan.entrants, **figures}


@transaction.atomic
def _book_event(entrants: int) -> tuple[Event, list[dict[str, str]]]:
    players = [Player.objects.create_user(f"Entrant{number}") for number in range(entrants)]
    club = demo.demo_club(players[0])
    with changing(club):
        starts_at = timezone.now() + timedelta(hours=1)
        event = schedule.add(club, starts_at, name="Bench", options=club.options, timer=scratch_site.TIMER)
    for player in players:
        entries.enter(event, player, club.invitation)
    # As if they had entered a while ago, so that their pages are not still being told of it.
    Event.objects.filter(pk=event.pk).update(unshown=False)
    return event, [scratch_site.log_in(player) for player in players]


async def _start(path: str, people: list[Browser], server: scratch_site.Server, load: Load) -> dict[str, Any]:
    for person in people:
        await person.open(path)
    await load.start()
    await asyncio.sleep(SETTLE)

    began, cpu, first = time.perf_counter(), server.cpu_seconds(), len(load.moves)

    async def take_seat(person: Browser) -> float:
        await person.until(lambda: _table_of(person))
        await person.open(_table_of(person))
        await person.until(lambda: person.table.cards)
        return time.perf_counter() - began

    await people[0].tap("start")
    seated = sorted(await asyncio.gather(*map(take_seat, people)))
    cpu = server.cpu_seconds() - cpu
    await load.stop()
    for person in people:
        person.close()
    return {
        "first_seated_s": round(seated[0], 2),
        "all_seated_s": round(seated[-1], 2),
        "cpu_s": round(cpu, 2),
        **percentiles(load.moves[first:]),
    }


def _table_of(person: Browser) -> str:
    found = (_OWN_TABLE.search(alert) for alert in person.alerts if "data-seat-in" in alert)
    return next((link[1] for link in found if link), "")
