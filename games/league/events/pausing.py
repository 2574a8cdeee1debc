"""Pausing an online event. Its row says whether it is paused, and its matches' logs are made to follow."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games import live
from games.league.events import attendance, states, updates
from games.league.locking import changing, organising
from games.league.models import Event
from games.models import Match
from games.models.outage import LONG_OUTAGE, WAIT_AFTER_SUSPENSION
from games.refusals import Refused
from games.rooms.locking import lock

RAN_OUT = "It was paused for two hours."


def pause(event: Event, by: Player) -> None:
    with organising(event.club, by, event):
        if event.in_hall:
            raise Refused("Nothing in a hall goes by the clock, so there is nothing to pause.")
        if not event.running:
            raise Refused("This event is over." if event.over else "This event has not started.")
        if not event.paused_at:
            # Time that outages have given back is kept, since resuming starts the count afresh.
            event.deadline = event.runs_out_at()
            event.paused_at, event.tables_behind = timezone.now(), True
            updates.store(event)
    update_tables(event)


def resume(event: Event, by: Player) -> None:
    with organising(event.club, by, event):
        if event.over:
            raise Refused("This event is over.")
        if _ran_out(event):
            raise Refused("This event was paused for two hours, which ends it.")
        lift(event)
    update_tables(event)


def lift(event: Event) -> None:
    """End any pause that has not run out. The sweep makes its matches follow. Lock the club first."""
    if not event.running or not event.paused_at or _ran_out(event):
        return
    now, left = timezone.now(), event.deadline - event.paused_at
    if now - event.paused_at >= LONG_OUTAGE:
        event.woken_at, left = now, max(left, WAIT_AFTER_SUSPENSION)
        event.entrants.update(ready_for=0)
    event.since, event.deadline = now, now + left
    event.paused_at, event.tables_behind = None, True
    updates.store(event)
    updates.alert_entrants(event)


def holds(event: Event) -> bool:
    """Whether nobody may be seated or dealt in: it is paused, or phones that slept have yet to wake."""
    if event.paused:
        return True
    if not event.woken_at or timezone.now() >= event.woken_at + WAIT_AFTER_SUSPENSION:
        return False
    playing = attendance.expected(event).filter(ready_for__lte=event.seated)
    return playing.exclude(player__seen_at__gte=event.woken_at).exists()


def attend(event: Event) -> bool:
    """The sweep's part, which also finishes what a killed worker left. True if the event is paused."""
    if not (event.paused or event.tables_behind):
        return False
    update_tables(event)
    with changing(event.club, event):
        if event.paused and event.in_hall:
            # It has been moved there since, and has no clocks to stop.
            event.paused_at = None
            updates.store(event)
        if not event.paused:
            return False
        ran_out = _ran_out(event)
        updates.store(event, show=False)
    if ran_out:
        _end(event)
    return True


def update_tables(event: Event) -> None:
    """Suspend or resume its matches, as its row says. Idempotent. Do not hold the club's lock."""
    if not event.tables_behind:
        return
    row, before = Event.objects.filter(pk=event.pk), (event.paused_at, event.since)
    for match in _in_play(event):
        with transaction.atomic():
            # Read under the room's lock, so that a slow pause cannot land after the resume that followed it.
            lock(match.room)
            paused = row.filter(state__in=Event.RUNNING).exclude(paused_at=None).exists()
            (live.suspend if paused else live.resume)(match)
    with changing(event.club, event):
        if (event.paused_at, event.since) == before:
            event.tables_behind = False
            event.save(update_fields=["tables_behind"])


def _ran_out(event: Event, by: timedelta = timedelta()) -> bool:
    return event.pause_ends_at is not None and timezone.now() >= event.pause_ends_at + by


def _end(event: Event) -> None:
    """It can no longer be resumed, so its matches are aborted first, outside the club's lock."""
    for match in _in_play(event):
        with transaction.atomic():
            live.abort(match)
    with changing(event.club, event):
        uncounted = event.tables.filter(counted=False).exclude(match=None)
        # Trophies wait for the last matches to be counted, unless that keeps failing.
        if not event.paused or (uncounted.exists() and not _ran_out(event, LONG_OUTAGE)):
            return
        undealt = event.tables.undealt()
        if undealt.filter(number=1).exists():
            undealt.delete()
            event.seated -= 1
        # Like any table that owes a result at the end, these become void.
        undealt.update(real_cards=True)
        states.end(event, RAN_OUT)


def _in_play(event: Event) -> list[Match]:
    matches = Match.objects.filter(pk__in=event.tables.values("match"), ended_at=None)
    return list(matches.select_related("room"))
