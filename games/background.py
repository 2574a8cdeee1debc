"""What every worker does besides answering: timers, bots, sweeps and chores."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial

from accounts.repeats import forget_old_submissions
from games.friends import invitations
from games.league import running
from games.live import absence, bulletins, database, delivery, presence, sweep, watchdog
from games.live.hub import Hub
from games.models import outage
from games.moderation.reports import forget_old_reports
from games.notify.jobs import forget_old_receipts
from games.notify.subscriptions import drop_logged_out
from games.notify.turns import queue_reminders
from games.players.guests import clear_guests
from games.rooms import searching, tidy
from games.views.lobby.panels import draw_panels
from games.views.lobby.tables import ListWatch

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
CHORES: list[tuple[Callable[[], object], float]] = [
    (outage.beat, outage.BEAT_SECONDS),
    (running.sweep, 1),
    (tidy.pass_on_ownership, 5),
    (invitations.drop_lapsed, 5),
    (queue_reminders, 30),
    (bulletins.drop_old, 60),
    (tidy.close_stale_rooms, 60),
    (tidy.drop_old_tickets, 600),
    (forget_old_submissions, 600),
    (clear_guests, 3600),
    (forget_old_reports, 3600),
    (drop_logged_out, 3600),
    (forget_old_receipts, 3600),
]


def start() -> Hub:
    """Call it inside the worker's event loop. Later calls do nothing."""
    if Hub.running is None:
        hub = Hub.running = Hub(draw_panels)
        for job, seconds in SWEEPS:
            hub.spawn(_repeat(hub, partial(job, hub), seconds))
        for chore, seconds in CHORES:
            hub.spawn(_repeat(hub, partial(database.chore, chore), seconds))
    return Hub.running


async def _repeat(hub: Hub, job: Callable[[], Awaitable[object]], seconds: float) -> None:
    while True:
        try:
            await job()
        except database.AWAY as error:
            hub.health.note_outage(error)
            await asyncio.sleep(RETRY)
        except Exception:
            logger.exception("A background job failed")
            await asyncio.sleep(RETRY)
        await asyncio.sleep(seconds)
