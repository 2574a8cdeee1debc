"""Many clubs' nights start at the same moment, beside ten times as many that nobody has come to."""

import asyncio
import time
from collections.abc import Sequence
from typing import Any

from django.core.management import call_command
from django.db import connection, transaction
from django.utils import timezone

from games.bench import entrants, scratch_site
from games.bench.event_start import SETTLE, TIMEOUT
from games.bench.plan import Plan
from games.league.models import Event

IDLE_FOR_EACH = 10


def measure(plan: Plan) -> dict[str, Any]:
    call_command("migrate", verbosity=0)
    idle = IDLE_FOR_EACH * plan.clubs
    with transaction.atomic():
        for number in range(idle):
            entrants.book_event(f"Idle{number}", 0)
        booked = [entrants.book_event(f"Club{number}", plan.entrants) for number in range(plan.clubs)]
        Event.objects.update(reminded=True, due_at=None)
    with scratch_site.serving(plan) as server:
        figures = scratch_site.run(_start(booked, server), TIMEOUT)
    sizes = {"clubs": plan.clubs, "idle_clubs": idle, "entrants": plan.clubs * plan.entrants}
    return {**plan.described(connection.vendor), **sizes, **figures}


async def _start(booked: Sequence[entrants.Entered], server: scratch_site.Server) -> dict[str, float]:
    people = await entrants.wait_at_events(server.port, booked)
    await asyncio.sleep(SETTLE)
    began, cpu, now = time.perf_counter(), server.cpu_seconds(), timezone.now()
    await asyncio.to_thread(lambda: Event.objects.update(starts_at=now, deadline=now, due_at=now))
    seated = await entrants.take_seats(people, began)
    cpu = server.cpu_seconds() - cpu
    for person in people:
        person.close()
    return {"first_seated_s": seated[0], "all_seated_s": seated[-1], "cpu_s": round(cpu, 2)}
