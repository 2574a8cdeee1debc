"""Putting events on a club's calendar, and what an organiser can do to one."""

from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.utils import timezone

from accounts.models import Player
from games.league import trophies, updates
from games.league.locking import organising
from games.league.models import Club, Event, Series
from games.league.models.event import GAMES
from games.league.signals import event_starting
from games.refusals import Refused

State = Event.State

WEEK = timedelta(days=7)
# An event whose start the server missed by more than this is cancelled.
MISSED_BY = timedelta(minutes=30)
# How long an event waits for enough players.
WAIT = timedelta(minutes=15)
FURTHEST = timedelta(days=366)
MOST_SCHEDULED = 50


def create(club: Club, by: Player, starts_at: datetime, *, weekly: bool = False, **plan: Any) -> Event:
    with organising(club, by):
        check_start(starts_at)
        if club.events.filter(state=State.SCHEDULED).count() >= MOST_SCHEDULED:
            raise Refused(f"A club can have {MOST_SCHEDULED} events to come. Cancel one first.")
        return add(club, starts_at, weekly=weekly, **plan)


def add(club: Club, starts_at: datetime, *, weekly: bool = False, **plan: Any) -> Event:
    series = club.series.create(**plan, **_weekly_time(club, starts_at)) if weekly else None
    return _add_night(club, starts_at, series, plan)


def edit(event: Event, by: Player, starts_at: datetime, *, every_night: bool = False, **plan: Any) -> None:
    club = event.club
    with organising(club, by, event):
        _check_scheduled(event)
        if starts_at != event.starts_at:
            check_start(starts_at)
        if series := event.series:
            if every_night:
                Series.objects.filter(pk=series.pk).update(**plan, **_weekly_time(club, starts_at))
            elif starts_at >= club.moment(series.night + WEEK, series.at):
                raise Refused("That is after the following week’s night. Cancel this night instead.")
        for name, value in plan.items():
            setattr(event, name, value)
        _move(event, starts_at)


def check_start(starts_at: datetime) -> None:
    # The form has no seconds, so this minute is not yet the past.
    if starts_at < timezone.now() - timedelta(minutes=1):
        raise Refused("That time has passed. Choose a later one.")
    if starts_at > timezone.now() + FURTHEST:
        raise Refused("An event can be at most a year ahead.")


def start_now(event: Event, by: Player) -> None:
    with organising(event.club, by, event):
        if not event.running:
            _check_scheduled(event)
            start(event)


def start(event: Event) -> None:
    """The sweep seats the first game, as soon as enough are present. Lock the club first."""
    announce(event)
    add_next_night(event)
    enter_state(event, State.WAITING, WAIT)
    updates.alert_entrants(event)


def announce(event: Event) -> None:
    """The caller saves the event."""
    if not event.announced:
        event.announced = True
        entered = event.entrants.filter(withdrawn=False).select_related("player")
        event_starting.send(Event, event=event, entrants=[entrant.player for entrant in entered])
        updates.alert_entrants(event)
        event.unshown = True


def enter_state(event: Event, state: Event.State, lasting: timedelta) -> None:
    """Pages are told only once the sweep has taken the event as far as it can go."""
    event.state, event.since = state, timezone.now()
    event.deadline, event.due_at, event.unshown = event.since + lasting, event.since, True
    event.save()


def cancel(event: Event, by: Player, *, every_night: bool = False) -> None:
    with organising(event.club, by, event):
        if event.seated:
            raise Refused("A game has been seated, so this event can’t be cancelled. Stop it instead.")
        if every_night and event.series:
            others = event.series.events.filter(state=State.SCHEDULED).exclude(pk=event.pk)
            later = list(others.values_list("pk", flat=True))
            event.series.delete()
            event.series = None
            for night in event.club.events.filter(pk__in=later):
                end(night, "An organiser cancelled it.")
        if not event.over:
            end(event, "An organiser cancelled it.")


def stop(event: Event, by: Player) -> None:
    """Seat no more games. Matches in play go on, and count."""
    with organising(event.club, by, event):
        if event.state == State.SCHEDULED:
            raise Refused("This event has not started. Cancel it instead.")
        if event.games_to_come:
            _stop(event, "An organiser stopped it early.")


def add_game(event: Event, by: Player, games: int) -> None:
    """`games` is the number that it should then have, so that a second tap adds no second game."""
    with organising(event.club, by, event):
        if games <= event.games:
            return
        if not event.games_to_come:
            raise Refused("The last game has been seated, so no other can be added.")
        if event.games == GAMES[-1]:
            raise Refused(f"An event has at most {GAMES[-1]} games.")
        event.games += 1
        updates.store(event)


def end(event: Event, note: str = "") -> None:
    """Finish an event of a locked club, or cancel it if no game was seated."""
    if event.state == State.SCHEDULED:
        add_next_night(event)
    event.state, event.note = State.FINISHED if event.seated else State.CANCELLED, note or event.note
    event.since = timezone.now()
    updates.store(event)
    updates.alert_entrants(event)
    trophies.award_event(event)


def add_next_night(event: Event) -> None:
    """Call it as a night stops being scheduled."""
    if series := event.series:
        club = event.club
        series.night += WEEK
        while club.moment(series.night, series.at) < timezone.now() - MISSED_BY:
            series.night += WEEK
        series.save(update_fields=["night"])
        _add_night(club, club.moment(series.night, series.at), series, series.plan())


def cancel_everything(club: Club, note: str) -> None:
    club.series.all().delete()
    for event in club.events.exclude(state__in=Event.OVER):
        _stop(event, note)


def follow_zone(club: Club, before: ZoneInfo) -> None:
    """The locked club's clocks have changed. A weekly night keeps its time on them; any other, its moment."""
    for event in club.events.filter(state=State.SCHEDULED):
        local = event.starts_at.astimezone(before)
        moved = club.moment(local.date(), local.time())
        _move(event, moved if event.series_id and moved > timezone.now() else event.starts_at)


def _stop(event: Event, note: str) -> None:
    if event.state == State.PLAYING:
        event.games, event.note = event.seated, note
        updates.store(event)
    else:
        end(event, note)


def _add_night(club: Club, starts_at: datetime, series: Series | None, plan: dict[str, Any]) -> Event:
    event = club.events.create(
        series=series, starts_at=starts_at, deadline=starts_at, day=club.day_of(starts_at), **plan
    )
    updates.store(event, show=False)
    return event


def _move(event: Event, starts_at: datetime) -> None:
    if starts_at != event.starts_at:
        event.starts_at = event.deadline = starts_at
        event.announced &= starts_at - timezone.now() <= updates.NOTICE
        updates.alert_entrants(event)
    event.day = event.club.day_of(starts_at)
    updates.store(event)


def _weekly_time(club: Club, starts_at: datetime) -> dict[str, Any]:
    local = starts_at.astimezone(club.zone)
    return {"night": local.date(), "at": local.time()}


def _check_scheduled(event: Event) -> None:
    if event.state != State.SCHEDULED:
        raise Refused("This event is over." if event.over else "This event has already started.")
