"""Sweeps: work that every worker repeats, because a table or a page is waiting for it.

Each must be safe to run in several workers at once. Housekeeping is a chore of the job process instead.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from typing import TypeAlias

from games.live.messaging import delivery, presence
from games.live.tables import absence, recovery
from games.live.worker import database, watchdog
from games.live.worker.hub import Hub
from games.models import outage

Sweep: TypeAlias = Callable[[Hub], Awaitable[None]]

# Seconds added to the wait after a failure.
RETRY = 1.0
# SQLite has no queue for its lock, so moves get it only if it is left free for a moment.
BETWEEN_STEPS = 0.002

# Each sweep, with the seconds between its runs.
SWEEPS: dict[Sweep, float] = {
    recovery.check_tables: 2,
    recovery.count_ended: 10,
    recovery.check_logins: 30,
    watchdog.check: 1,
    delivery.deliver: 0.15,
    delivery.fill_blanks: 0.05,
    presence.store: 2,
    absence.offer_bots: 2,
}


def register(sweep: Sweep, seconds: float) -> None:
    """Call it as the app loads. The sweep runs on the event loop, so it must not block."""
    SWEEPS[sweep] = seconds


def register_blocking(name: str, work: Callable[[], None], seconds: float) -> None:
    """Each gets its own thread, so that none delays another. A late heartbeat would count as an outage."""
    thread = database.Threads(name)
    register(lambda _: thread(work), seconds)


def register_in_steps(name: str, steps: Callable[[], Iterator[None]], seconds: float) -> None:
    """For long work. Pages and other queries take their turns where it yields, which must be outside any
    transaction. If they ran during one, it would hold its locks for twice as long."""
    thread = database.Threads(name)

    async def run(hub: Hub) -> None:
        left = steps()
        while await thread(next, left, "done") != "done":
            await asyncio.sleep(BETWEEN_STEPS)

    register(run, seconds)


register_blocking("heartbeat", outage.beat, outage.BEAT_SECONDS)


def start() -> Hub:
    """Create this worker's hub and start its sweeps. Call it in the event loop. It is idempotent."""
    if Hub.running is None:
        hub = Hub.running = Hub()
        for sweep, seconds in SWEEPS.items():
            hub.spawn(_repeat(hub, sweep, seconds))
    return Hub.running


async def _repeat(hub: Hub, sweep: Sweep, seconds: float) -> None:
    while True:
        try:
            await sweep(hub)
        except Exception as error:
            hub.health.note_failure(error, "A sweep")
            await asyncio.sleep(RETRY)
        await asyncio.sleep(seconds)
