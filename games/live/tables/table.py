"""One room in one worker's memory: its position, its timer, and the sockets that watch it."""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from django.db import IntegrityError

from games.live.play.change import Change
from games.live.play.position import PlainEntry, Position
from games.live.play.writer import Writer
from games.live.tables import snapshot
from games.live.tables.audience import NO_PANELS, Audience, DrawPanels, PanelsByPlayer
from games.live.tables.snapshot import Snapshot
from games.live.worker import database
from games.live.worker.health import Health
from games.live.worker.tasks import Tasks
from games.models import Room
from games.refusals import Refused

logger = logging.getLogger(__name__)

# The worker that committed last runs the timer. Others step in if it is this many seconds late.
TAKE_OVER = 2.0
RETRY = 1.0
RETRY_AFTER_BUG = 30.0
# With nobody watching, a table stays in memory only if something is due within this many seconds.
KEEP_FOR = 90.0
ATTEMPTS = 5  # at a commit that keeps losing races with other workers
DEBOUNCE = 0.002

DATABASE_AWAY = "The server can’t reach its database. Try again in a moment: you won’t lose your turn."


class Services(NamedTuple):
    """What a worker's tables share."""

    writer: Writer
    health: Health
    tasks: Tasks
    other_workers: bool
    committed: Callable[[Change], None]
    draw_panels: DrawPanels


class Table:
    def __init__(self, room_id: int, services: Services) -> None:
        self._services = services
        self.room_id = room_id
        self.room: Snapshot | None = None
        self.position: Position | None = None
        self.audience = Audience()
        self.driving = False  # this worker runs the timer and the bots
        self._stale = True  # the database may hold more than this copy
        self._drive_soon: bool | None = None  # `drive` for the refresh that is scheduled, if one is
        self._retired = False
        self._lock = asyncio.Lock()
        self._timer: asyncio.TimerHandle | None = None
        self._wakes_at = 0.0
        self._backoff_until = 0.0  # after a failure, the timer does not fire before this

    @property
    def versions(self) -> tuple[int, int]:
        return (self.room.version if self.room else -1, self.position.version if self.position else 0)

    @property
    def idle(self) -> bool:
        due = self.position.due if self.position else None
        needed = self.driving and due is not None and due < time.time() + KEEP_FOR
        return not (needed or self.audience.watchers or self._lock.locked() or self._drive_soon is not None)

    @property
    def _outages(self) -> Sequence[tuple[float, float]]:
        return self.room.outages if self.room else ()

    async def change(self, decide: Callable[[Change], None]) -> None:
        """Commit what `decide` adds to the log, then show it. Raises Refused if nothing could be done."""
        async with self._lock:
            try:
                await self._change(decide)
            except database.AWAY as error:
                self._services.health.note_outage(error)
                self._retry_in(RETRY)
                raise Refused(DATABASE_AWAY) from error

    async def refresh(self, *, drive: bool = False) -> None:
        """Catch up with the database. With `drive`, this worker takes charge of the timer and the bots."""
        self._stale = True
        async with self._lock:
            self.driving |= drive
            try:
                if self._stale:
                    await self._catch_up(keep_driving=drive)
            except database.AWAY as error:
                self._services.health.note_outage(error)
                self._retry_in(RETRY)
            else:
                self.schedule()

    def refresh_soon(self, *, drive: bool = False) -> None:
        """Debounced, since one commit can send several notices."""
        if self._drive_soon is None:
            asyncio.get_running_loop().call_later(DEBOUNCE, self._refresh_now)
        self._drive_soon = self._drive_soon or drive

    def _refresh_now(self) -> None:
        drive, self._drive_soon = bool(self._drive_soon), None
        self._services.tasks.spawn(self.refresh(drive=drive))

    async def follow(self, match_id: int, first: int, entries: Sequence[PlainEntry]) -> None:
        """Show entries that another worker has committed, without reading them back if they come next."""
        async with self._lock:
            position = self.position
            if position and position.terms.match_id == match_id and position.version >= first:
                change = Change(position, 0.0)
                for entry in entries[position.version - first :]:
                    change.add(entry)
                if change.entries:
                    self._show(change, driving=False)
                return
        await self.refresh()

    def schedule(self) -> None:
        position, health = self.position, self._services.health
        if position is None or position.over or position.suspended:
            self._stop_timer()
            return
        now = health.now()
        if position.owed_a_fresh_turn(now, health.last_outage_at) or position.time_owed(self._outages):
            self._wake_in(0)
        else:
            defers = self._services.other_workers and not self.driving
            self._wake_in(position.time_left(now) + (TAKE_OVER if defers else 0))

    def retire(self) -> None:
        """Call it when the table is evicted from the worker's cache."""
        self._retired = True
        self._stop_timer()

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    async def _change(self, decide: Callable[[Change], None]) -> None:
        for _ in range(ATTEMPTS):
            if self._stale:
                await self._catch_up()
            if self.room is None or self.position is None:
                raise Refused("No match is being played at this table.")
            change = Change(self.position, self._services.health.now())
            decide(change)
            change.make_forced_moves(self.room.forced_seats)
            if not change.entries:
                self.schedule()
                return
            try:
                await self._services.writer.commit(change)
            except IntegrityError:
                self._stale = True
                continue
            except BaseException:
                # The commit may have gone through all the same.
                self._stale = True
                raise
            self._show(change, driving=True)
            self._services.committed(change)
            return
        self._retry_in(RETRY)
        raise Refused("The table was busy. Try again.")

    async def _catch_up(self, *, keep_driving: bool = False) -> None:
        self._stale = False
        watching = {watcher.player_id for watcher in self.audience.watchers}
        try:
            room, change, panels = await database.read(self._load, watching)
        except Room.DoesNotExist:
            room, change, panels = Snapshot(self.room_id, "", 0, True, {}), None, NO_PANELS
        except BaseException:
            self._stale = True
            raise
        happenings = change.happenings if change and change.before is self.position else []
        if change and change.entries and not keep_driving:
            self.driving = False
        self.room, self.position = room, change.position if change else None
        self.audience.show(room, self.position, happenings, panels)
        self.schedule()

    def _load(self, watching: set[int | None]) -> tuple[Snapshot, Change | None, PanelsByPlayer]:
        """Runs in a thread, under the table's lock."""
        before = self.room
        now, change, room, seats = snapshot.load(self.room_id, self.position, before)
        still_waiting = change is None and self.position is None
        if before and before.version != now.version and not now.closed and (still_waiting or now.counted):
            rest_same = replace(before, version=now.version, ready=now.ready) == now
            only_ready = rest_same and before.ready != now.ready
            return now, change, self._services.draw_panels(room, seats, watching, only_ready)
        return now, change, NO_PANELS

    def _show(self, change: Change, *, driving: bool) -> None:
        assert self.room
        self.position, self.driving, self._backoff_until = change.position, driving, 0.0
        self.schedule()
        self.audience.show(self.room, change.position, change.happenings)

    def _retry_in(self, seconds: float) -> None:
        self._stop_timer()
        self._backoff_until = time.monotonic() + seconds
        self._wake_in(seconds)

    def _wake_in(self, seconds: float) -> None:
        now = time.monotonic()
        at = max(now + seconds, now, self._backoff_until)
        # Waking early does no harm, and costs less than setting a new timer on every move.
        if self._timer is None or at < self._wakes_at:
            self._stop_timer()
            self._timer, self._wakes_at = asyncio.get_running_loop().call_later(at - now, self._wake), at

    def _wake(self) -> None:
        self._timer = None
        if not self._retired:
            self._services.tasks.spawn(self._keep_time())

    async def _keep_time(self) -> None:
        def decide(change: Change) -> None:
            # An attempt may have failed while this one waited for the lock.
            if time.monotonic() >= self._backoff_until:
                change.keep_time(self._services.health.last_outage_at, self._outages)

        # A long turn may have lost time to an outage since the table was loaded.
        if self.position and self.position.person_on_turn and not self.position.terms.time_control.brisk:
            self._stale = True
        try:
            await self.change(decide)
        except Refused:
            pass
        except Exception:
            logger.exception("Room %s could not move on", self.room_id)
            self._retry_in(RETRY_AFTER_BUG)
