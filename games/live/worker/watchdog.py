"""A sweep that probes the database, to notice when an outage begins and ends."""

import asyncio
from secrets import token_hex

from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone

from games.live.screens import fragments
from games.live.worker import database
from games.live.worker.hub import Hub

# Seconds without an answer before players are told. It is longer than any wait for a pooled connection.
TIMEOUT = 3
WAITING = "The server is waiting for its database. Nobody loses a turn."


async def check(hub: Hub) -> None:
    health = hub.health
    # The writer's check queues behind the moves, so it also sees a commit that never ends.
    probe = asyncio.ensure_future(database.read(_write) if health.database_away else hub.writer.check())
    waited = 0
    # A second at a time, so that a pause of this process is not blamed on the database.
    while not (await asyncio.wait([probe], timeout=1))[0]:
        waited += 1
        if waited >= TIMEOUT:
            health.note_outage("it does not answer")
            # A socket whose move is stuck answers no ping. An unasked "pong" stops its page reconnecting.
            _tell_tables(hub, "pong" if health.database_silent else fragments.trouble(WAITING))
            health.database_silent = True
    if health.database_silent:
        health.database_silent = False
        _tell_tables(hub, fragments.trouble(""))
    await probe
    health.note_success()
    hub.give_time_back()


def _tell_tables(hub: Hub, frame: str) -> None:
    for table in hub.tables.values():
        table.audience.tell_all(frame)


@transaction.atomic
def _write() -> None:
    """A full disk still answers reads, so only a write proves that the database is back."""
    Session.objects.create(session_key=token_hex(16), expire_date=timezone.now()).delete()
