"""A club's calendar: adding, editing and cancelling its nights."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.utils import timezone

from accounts.models import Player
from games.league.events import all_nights, pausing, states, updates
from games.league.events.all_nights import Edit
from games.league.events.weekly import (
    NIGHTS_AHEAD,
    check_room_for_another,
    find_night,
    keep_going,
    new_night,
    store_new,
    usual_day,
    usual_night,
)
from games.league.locking import organising
from games.league.models import Club, Event, Series
from games.league.notices import changes
from games.league.notices.wording import Facts, facts_of
from games.live.messaging import topics
from games.refusals import Refused

State = Event.State

FURTHEST = timedelta(days=366)
# Moving a night far ahead makes room for another among the next eight, so this bounds a series' rows.
MOST_STORED = 2 * NIGHTS_AHEAD


def create(club: Club, by: Player, starts_at: datetime, *, weekly: bool = False, **plan: Any) -> Event:
    with organising(club, by):
        check_start(starts_at)
        check_room_for_another(club)
        return add(club, starts_at, weekly=weekly, **plan)


def add(club: Club, starts_at: datetime, *, weekly: bool = False, **plan: Any) -> Event:
    """A series keeps the local time as given, even if daylight saving skips it on the first night."""
    local, night = starts_at.astimezone(club.zone), new_night(club, starts_at, plan)
    if weekly:
        night.series = club.series.create(**plan, night=local.date(), at=local.time())
    return store_new(night)


@contextmanager
def stored(night: Event, by: Player) -> Iterator[Event]:
    """One of a series' next eight nights as a row, to edit or cancel. A refusal leaves it unstored."""
    with organising(night.club, by):
        if not night.pk:
            series = night.club.series.filter(pk=night.series_id or 0).first()
            if series is None:
                raise Refused("That weekly night has been ended.")
            night = find_night(series, night.week)
        yield night if night.pk else store_new(night)


def edit(
    event: Event, by: Player, starts_at: datetime | None = None, *, every_night: bool = False, **plan: Any
) -> None:
    """Only what differs from this night is changed, so `every_night` leaves the rest of the series alone."""
    with organising(event.club, by, event):
        states.check_scheduled(event)
        plan = {name: value for name, value in plan.items() if value != getattr(event, name)}
        starts_at = starts_at or event.starts_at
        moment = starts_at.astimezone(UTC)
        if moment != event.starts_at:
            check_start(moment)
        edits, series = [Edit(event, moment, plan)], event.series
        if series and every_night:
            edits += all_nights.edit(series, event, starts_at, plan)
        changes.report([_apply(one, by) for one in edits], by, every_night=bool(series and every_night))
        if series:
            _carry_on(series)


def _apply(edit: Edit, by: Player | None) -> tuple[Event, Facts]:
    """Returns the night with its facts as they were."""
    (event, starts_at, plan), before = edit, facts_of(edit.night)
    if plan.keys() & {"options", "timer", "format"} and not event.over:
        updates.leave_note(event, f"An organiser changed the rules of {event.name}, which you entered.", by)
    for name, value in plan.items():
        setattr(event, name, value)
    event.fit_format()
    day = event.club.day_of(starts_at)
    if plan or (starts_at, day) != (event.starts_at, event.day):
        if starts_at != event.starts_at:
            event.starts_at = event.deadline = starts_at
            event.reminded &= starts_at - timezone.now() <= updates.NOTICE
            updates.alert_entrants(event)
        if event.notice_until:
            event.notice_until = max(event.notice_until, starts_at + event.length)
        event.day = day
        event.revise()
        updates.store(event)
    if event.over:
        # Nobody needs to hear that a cancelled night has moved with its series.
        return event, facts_of(event)
    return event, before


def _carry_on(series: Series) -> None:
    keep_going(series, timezone.now())
    if series.events.filter(state=State.SCHEDULED).count() > MOST_STORED:
        raise Refused("Too many of this event’s nights have been moved far ahead. Cancel one first.")


def check_start(starts_at: datetime) -> None:
    # The form has no seconds, so this minute is not yet the past.
    if starts_at < timezone.now() - timedelta(minutes=1):
        raise Refused("That time has passed. Choose a later one.")
    if starts_at > timezone.now() + FURTHEST:
        raise Refused("An event can be at most a year ahead.")


def cancel(event: Event, by: Player, shown: str = "", *, every_night: bool = False) -> None:
    """`shown` is the event's fingerprint on the page that has the button."""
    with organising(event.club, by, event):
        if event.seated:
            raise Refused("A game has been seated, so this event can’t be cancelled. Stop it instead.")
        states.check_shown(event, shown)
        if every_night and event.series:
            _end_series(event.series, by, event)
        elif not event.over:
            changes.report([_cancel(event)], by)


def drop(series: Series, by: Player) -> None:
    """End a paused series for good."""
    with organising(series.club, by, series):
        if not series.paused:
            raise Refused("It has been resumed. Cancel its nights from the next one’s page.")
        _end_series(series, by)


def _end_series(series: Series, by: Player, *also: Event) -> None:
    club = series.club
    nights = [night for night in {*also, *all_nights.stored_nights(series)} if not night.over]
    cancelled = []
    for night in nights:
        # Without its series, ending a night adds no other. Its regulars must still be found, to be told.
        night.series = None
        cancelled.append(_cancel(night))
        night.series = series
    changes.report(cancelled, by, every_night=True)
    for night in nights:
        night.series = None
    series.delete()
    topics.publish(club.topic)


def _cancel(event: Event) -> tuple[Event, Facts]:
    before = facts_of(event)
    states.end(event, "An organiser cancelled it.")
    return event, before


def can_put_back(event: Event) -> bool:
    return event.state == State.CANCELLED and event.starts_at > timezone.now() and not event.club.archived_at


def put_back(event: Event, by: Player, shown: str = "") -> None:
    """Undo a cancellation. Those who had entered still are, if they are still members."""
    club = event.club
    with organising(club, by, event):
        if event.state == State.SCHEDULED:
            return
        if not can_put_back(event):
            raise Refused("Only a cancelled night whose time is still to come can be put back.")
        states.check_shown(event, shown)
        if not event.series:
            check_room_for_another(club)
        members = club.members.filter(left_at=None).values("player")
        event.entrants.exclude(player__in=members).update(withdrawn=True)
        with changes.reporting(event, by):
            event.state, event.since, event.deadline = State.SCHEDULED, timezone.now(), event.starts_at
            event.end_reason, event.reminded = "", False
        updates.store(event)
        if event.series:
            _carry_on(event.series)


def cancel_everything(club: Club, reason: str) -> None:
    club.series.all().delete()
    for event in club.events.exclude(state__in=Event.OVER):
        if not event.seated:
            updates.leave_note(event, f"{event.name}, which you entered, is cancelled. {reason}")
        states.stop_seating(event, reason)
        # The game in play still counts, and nobody could resume it later.
        pausing.lift(event)


def follow_zone(club: Club, before: ZoneInfo) -> None:
    """After a change of zone, a weekly night keeps its local time, and any other its UTC time."""
    for event in club.events.filter(state=State.SCHEDULED, series=None):
        _apply(Edit(event, event.starts_at, {}), None)
    for series in club.series.all():
        all_nights.revise(series)
        nights = all_nights.stored_nights(series)
        moved = [_apply(Edit(night, _in_new_zone(night, series, before), {}), None) for night in nights]
        changes.report(moved, None, every_night=True)
        keep_going(series, timezone.now())


def _in_new_zone(night: Event, series: Series, before: ZoneInfo) -> datetime:
    local = night.starts_at.astimezone(before)
    moved = night.club.moment(local.date(), local.time())
    # On the day that the old clocks skip its time, a night starts an hour after what its series says.
    if local.timestamp() == datetime.combine(usual_day(series, night.week), series.at, before).timestamp():
        moved = usual_night(series, night.week).starts_at
    return moved if moved > timezone.now() else night.starts_at
