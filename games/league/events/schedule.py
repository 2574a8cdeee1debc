"""A club's calendar: adding, editing and cancelling its nights."""

from datetime import UTC, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.utils import timezone

from accounts.models import Player
from games.engine import BadRules, Rules
from games.engine.rules import LENGTH_OPTIONS
from games.league.events import states, updates
from games.league.events.states import WAIT, add_game, end, enter_state, remind, start, start_now, stop  # noqa: F401
from games.league.events.weekly import (  # noqa: F401
    MISSED_BY,
    WEEK,
    add_night,
    check_room_for_another,
    count_attended,
    count_unattended,
)
from games.league.locking import organising
from games.league.models import Club, Event, Series
from games.refusals import Refused

State = Event.State

FURTHEST = timedelta(days=366)


def create(club: Club, by: Player, starts_at: datetime, *, weekly: bool = False, **plan: Any) -> Event:
    with organising(club, by):
        check_start(starts_at)
        check_room_for_another(club)
        return add(club, starts_at, weekly=weekly, **plan)


def add(club: Club, starts_at: datetime, *, weekly: bool = False, **plan: Any) -> Event:
    """A series keeps the local time as given, even if daylight saving skips it on the first night."""
    local = starts_at.astimezone(club.zone)
    series = club.series.create(**plan, night=local.date(), at=local.time()) if weekly else None
    return add_night(club, starts_at, series, plan)


def edit(
    event: Event, by: Player, starts_at: datetime | None = None, *, every_night: bool = False, **plan: Any
) -> None:
    """Only what differs from this night is changed, so `every_night` leaves the rest of the series alone."""
    club = event.club
    with organising(club, by, event):
        states.check_scheduled(event)
        plan = {name: value for name, value in plan.items() if value != getattr(event, name)}
        starts_at = starts_at or event.starts_at
        moment = starts_at.astimezone(UTC)
        if moved := moment != event.starts_at:
            check_start(moment)
        if series := event.series:
            if every_night:
                _edit_series(series, event, starts_at, plan)
            if moved and moment >= club.moment(series.night + WEEK, series.at):
                raise Refused("That is after the following week’s night. Cancel this night instead.")
        if moved or plan.keys() & {"options", "timer"}:
            what = "time" if moved else "rules"
            updates.leave_note(
                event, f"An organiser changed the {what} of {event.name}, which you entered.", by
            )
        for name, value in plan.items():
            setattr(event, name, value)
        if moved or plan:
            _move(event, moment)


def _edit_series(series: Series, event: Event, starts_at: datetime, plan: dict[str, Any]) -> None:
    was, now = (moment.astimezone(event.club.zone) for moment in (event.starts_at, starts_at))
    if now.date() != was.date():
        series.night = now.date()
    if now.time() != was.time():
        series.at = now.time()
    for name, value in plan.items():
        if name == "options":
            value = _with_changes(series.rules, event.rules, Rules.from_options(value)).options()
        setattr(series, name, value)
    series.save()


def _with_changes(rules: Rules, before: Rules, after: Rules) -> Rules:
    """The rules, changed as `before` was to make `after`. If those changes do not fit them, `after`."""
    old, new = before.options(), after.options()
    changed = {name for name in new if new[name] != old[name]}
    if "preset" in changed:
        changed |= new.keys() - LENGTH_OPTIONS
    if not changed.isdisjoint(LENGTH_OPTIONS):
        changed.update(LENGTH_OPTIONS)
    try:
        return Rules(**rules.options() | {name: new[name] for name in changed})
    except BadRules:
        return after


def check_start(starts_at: datetime) -> None:
    # The form has no seconds, so this minute is not yet the past.
    if starts_at < timezone.now() - timedelta(minutes=1):
        raise Refused("That time has passed. Choose a later one.")
    if starts_at > timezone.now() + FURTHEST:
        raise Refused("An event can be at most a year ahead.")


def cancel(event: Event, by: Player, shown: str = "", *, every_night: bool = False) -> None:
    with organising(event.club, by, event):
        if event.seated:
            raise Refused("A game has been seated, so this event can’t be cancelled. Stop it instead.")
        states.check_shown(event, shown)
        if every_night and event.series:
            others = event.series.events.filter(state=State.SCHEDULED).exclude(pk=event.pk)
            later = list(others.values_list("pk", flat=True))
            event.series.delete()
            event.series = None
            for night in event.club.events.filter(pk__in=later):
                _cancel(night, by)
        if not event.over:
            _cancel(event, by)


def _cancel(event: Event, by: Player) -> None:
    updates.leave_note(event, f"An organiser cancelled {event.name}, which you entered.", by)
    states.end(event, "An organiser cancelled it.")


def cancel_everything(club: Club, reason: str) -> None:
    club.series.all().delete()
    for event in club.events.exclude(state__in=Event.OVER):
        if not event.seated:
            updates.leave_note(event, f"{event.name}, which you entered, is cancelled. {reason}")
        states.stop_seating(event, reason)


def follow_zone(club: Club, before: ZoneInfo) -> None:
    """After a change of zone, a weekly night keeps its local time, and any other its UTC time."""
    for event in club.events.filter(state=State.SCHEDULED):
        local = event.starts_at.astimezone(before)
        moved = club.moment(local.date(), local.time())
        series = event.series
        # On the day that the old clocks skip its time, a night starts an hour after what its series says.
        if series and local.timestamp() == datetime.combine(series.night, series.at, before).timestamp():
            moved = club.moment(series.night, series.at)
        if not series or moved <= timezone.now():
            moved = event.starts_at
        if moved != event.starts_at:
            updates.leave_note(
                event, f"{event.name}, which you entered, has moved with its club’s time zone."
            )
        _move(event, moved)


def _move(event: Event, starts_at: datetime) -> None:
    event.revise()
    if starts_at != event.starts_at:
        event.starts_at = event.deadline = starts_at
        event.reminded &= starts_at - timezone.now() <= updates.NOTICE
        updates.alert_entrants(event)
    event.day = event.club.day_of(starts_at)
    updates.store(event)
