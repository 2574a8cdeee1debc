"""What every worker repeats besides answering. Housekeeping is the job process's (`jobs/chores.py`)."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial

from games.league.events import running
from games.live.messaging import delivery, presence
from games.live.tables import absence, sweep
from games.live.worker import database, watchdog
from games.live.worker.hub import Hub
from games.models import outage
from games.rooms.dealing import awaiting
from games.rooms.matchmaking import searching
from games.rooms.views.panels import draw_panels
from games.rooms.views.tables import ListWatch

logger = logging.getLogger(__name__)

# Seconds added to the wait after a failure.
RETRY = 1.0

# Each with the seconds between its runs. All are safe to run in several workers at once.
SWEEPS: list[tuple[Callable[[Hub], Awaitable[None]], float]] = [
    (sweep.check_tables, 2),
    (watchdog.check, 1),
    (delivery.deliver, 0.15),
    (presence.store, 2),
    (absence.offer_bots, 2),
    (searching.keep_tickets, 2),
    (ListWatch(), 3),
    (sweep.count_ended, 10),
    (sweep.check_logins, 30),
]
# These block, so each has a thread to itself: a late heartbeat would be recorded as an outage.
BLOCKING_SWEEPS: list[tuple[Callable[[], Awaitable[None]], float]] = [
    (partial(database.in_threads("heartbeat", 1), outage.beat), outage.BEAT_SECONDS),
    (partial(database.in_threads("events", 1), running.sweep), 1),
    (partial(database.in_threads("deals", 1), awaiting.deal_or_lapse), 1),
]


def start() -> Hub:
    """Call it inside the worker's event loop. Later calls do nothing."""
    if Hub.running is None:
        hub = Hub.running = Hub(draw_panels)
        for job, seconds in SWEEPS:
            hub.spawn(_repeat(hub, partial(job, hub), seconds))
        for blocking, seconds in BLOCKING_SWEEPS:
            hub.spawn(_repeat(hub, blocking, seconds))
    return Hub.running


async def _repeat(hub: Hub, job: Callable[[], Awaitable[object]], seconds: float) -> None:
    while True:
        try:
            await job()
        except database.AWAY as error:
            hub.health.note_outage(error)
            await asyncio.sleep(RETRY)
        except Exception:
            logger.exception("A sweep failed")
            await asyncio.sleep(RETRY)
        await asyncio.sleep(seconds)
