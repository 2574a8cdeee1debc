"""Putting events on a club's calendar, and what an organiser can do to one."""

from datetime import UTC, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.utils import timezone

from accounts.models import Player
from games.engine import BadRules, Rules
from games.engine.rules import LENGTH_OPTIONS
from games.league.events import updates
from games.league.locking import organising
from games.league.models import Club, Event, Series
from games.league.models.event import GAMES
from games.league.points import results, tally
from games.league.signals import event_starting
from games.live.messaging import notes, topics
from games.refusals import Refused

State = Event.State

WEEK = timedelta(days=7)
# An event whose start the server missed by more than this is cancelled.
MISSED_BY = timedelta(minutes=30)
# How long an event waits for enough players.
WAIT = timedelta(minutes=15)
FURTHEST = timedelta(days=366)
MOST_SCHEDULED = 50
# A series pauses when nobody has come to this many nights in a row.
PAUSE_AFTER = 4


def create(club: Club, by: Player, starts_at: datetime, *, weekly: bool = False, **plan: Any) -> Event:
    with organising(club, by):
        check_start(starts_at)
        _check_room_for_another(club)
        return add(club, starts_at, weekly=weekly, **plan)


def add(club: Club, starts_at: datetime, *, weekly: bool = False, **plan: Any) -> Event:
    """A series keeps the local time as given, even if daylight saving skips it on the first night."""
    local = starts_at.astimezone(club.zone)
    series = club.series.create(**plan, night=local.date(), at=local.time()) if weekly else None
    return _add_night(club, starts_at, series, plan)


def edit(
    event: Event, by: Player, starts_at: datetime | None = None, *, every_night: bool = False, **plan: Any
) -> None:
    """Only what differs from this night is changed, so `every_night` leaves the rest of the series alone."""
    club = event.club
    with organising(club, by, event):
        _check_scheduled(event)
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


def start_now(event: Event, by: Player, shown: str = "") -> None:
    """Here and below, `shown` is the event's fingerprint on the page that has the button."""
    with organising(event.club, by, event):
        if not event.running:
            _check_scheduled(event)
            _check_shown(event, shown)
            start(event)


def start(event: Event) -> None:
    """The sweep seats the first game, as soon as enough are present. Lock the club first."""
    remind(event)
    add_next_night(event)
    enter_state(event, State.WAITING, WAIT)
    updates.alert_entrants(event)


def remind(event: Event) -> None:
    """The caller saves the event."""
    if not event.reminded:
        event.reminded = True
        entered = event.entrants.filter(withdrawn=False).select_related("player")
        if entered:
            event_starting.send(Event, event=event, entrants=[entrant.player for entrant in entered])
        updates.alert_entrants(event)
        event.unshown = True


def enter_state(event: Event, state: Event.State, lasting: timedelta) -> None:
    """Pages are told only once the sweep has taken the event as far as it can go."""
    event.state, event.since = state, timezone.now()
    event.deadline, event.due_at, event.unshown = event.since + lasting, event.since, True
    event.save()


def cancel(event: Event, by: Player, shown: str = "", *, every_night: bool = False) -> None:
    with organising(event.club, by, event):
        if event.seated:
            raise Refused("A game has been seated, so this event can’t be cancelled. Stop it instead.")
        _check_shown(event, shown)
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
    end(event, "An organiser cancelled it.")


def stop(event: Event, by: Player, shown: str = "") -> None:
    """Seat no more games. Matches in play go on, and count."""
    with organising(event.club, by, event):
        if event.state == State.SCHEDULED:
            raise Refused("This event has not started. Cancel it instead.")
        if event.games_to_come:
            _check_shown(event, shown)
            _stop(event, "An organiser stopped it early.")


def add_game(event: Event, by: Player, games: int, shown: str = "") -> None:
    """`games` is the number that it should then have, so that a second tap adds no second game."""
    with organising(event.club, by, event):
        if games == event.games:
            return
        if not event.games_to_come:
            raise Refused("The last game has been seated, so no other can be added.")
        if event.games == GAMES[-1]:
            raise Refused(f"An event has at most {GAMES[-1]} games.")
        _check_shown(event, shown)
        if games != event.games + 1:
            raise Refused(f"This event now has {event.games} games, so none was added.")
        event.games = games
        revise(event)
        updates.store(event)


def end(event: Event, reason: str = "") -> None:
    """Finish an event of a locked club, or cancel it if no game was seated."""
    if event.state == State.SCHEDULED:
        add_next_night(event)
    event.state = State.FINISHED if event.seated else State.CANCELLED
    event.end_reason = reason or event.end_reason
    event.since = timezone.now()
    if event.state == State.CANCELLED:
        revise(event)
        _tell_if_paused(event)
    updates.store(event)
    updates.alert_entrants(event)
    results.stop_waiting(event)
    tally.events([event])


def add_next_night(event: Event) -> None:
    """Call it as a night stops being scheduled."""
    if event.series and not event.series.paused:
        _continue(event.club, event.series, timezone.now() - MISSED_BY)


def count_unattended(event: Event) -> None:
    """A night counts as unattended from its start, until someone is there. The site's cup never pauses."""
    if (series := event.series) and not event.club.of_the_site:
        series.unattended += 1
        series.paused = series.unattended >= PAUSE_AFTER
        series.save(update_fields=["unattended", "paused"])


def count_attended(event: Event) -> None:
    if (series := event.series) and series.unattended:
        _revive(event.club, series)


def resume(series: Series, by: Player) -> None:
    with organising(series.club, by, series):
        if series.paused:
            _check_room_for_another(series.club)
            _revive(series.club, series)


def drop(series: Series, by: Player) -> None:
    """End a paused series for good."""
    with organising(series.club, by, series):
        if not series.paused:
            raise Refused("It has been resumed. Cancel its nights from the next one’s page.")
        series.delete()
        topics.publish(series.club.topic)


def _revive(club: Club, series: Series) -> None:
    if series.paused:
        _continue(club, series, timezone.now())
    series.unattended, series.paused = 0, False
    series.save(update_fields=["unattended", "paused"])


def _continue(club: Club, series: Series, earliest: datetime) -> None:
    series.night += WEEK
    while club.moment(series.night, series.at) < earliest:
        series.night += WEEK
    series.save(update_fields=["night"])
    _add_night(club, club.moment(series.night, series.at), series, series.plan())


def _tell_if_paused(event: Event) -> None:
    if (series := event.series) and series.paused:
        organisers = event.club.members.filter(organiser=True).values_list("player", flat=True)
        text = f"Nobody came to {series.name} for {PAUSE_AFTER} weeks, so it is paused. You can resume it."
        notes.leave(list(organisers), text, event.club.get_absolute_url())


def cancel_everything(club: Club, reason: str) -> None:
    club.series.all().delete()
    for event in club.events.exclude(state__in=Event.OVER):
        if not event.seated:
            updates.leave_note(event, f"{event.name}, which you entered, is cancelled. {reason}")
        _stop(event, reason)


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


def _stop(event: Event, reason: str) -> None:
    if event.state == State.PLAYING:
        event.games, event.end_reason = event.seated, reason
        revise(event)
        updates.store(event)
    else:
        end(event, reason)


def _add_night(club: Club, starts_at: datetime, series: Series | None, plan: dict[str, Any]) -> Event:
    starts_at = starts_at.astimezone(UTC)
    topics.publish(club.topic)
    event = club.events.create(
        series=series, starts_at=starts_at, deadline=starts_at, day=club.day_of(starts_at), **plan
    )
    updates.store(event, show=False)
    return event


def _move(event: Event, starts_at: datetime) -> None:
    revise(event)
    if starts_at != event.starts_at:
        event.starts_at = event.deadline = starts_at
        event.reminded &= starts_at - timezone.now() <= updates.NOTICE
        updates.alert_entrants(event)
    event.day = event.club.day_of(starts_at)
    updates.store(event)


def revise(event: Event) -> None:
    """The caller saves the event."""
    event.revision, event.revised_at = event.revision + 1, timezone.now()


def _check_room_for_another(club: Club) -> None:
    if club.events.filter(state=State.SCHEDULED).count() >= MOST_SCHEDULED:
        raise Refused(f"A club can have {MOST_SCHEDULED} events to come. Cancel one first.")


def _check_shown(event: Event, shown: str) -> None:
    if shown not in ("", event.fingerprint):
        raise Refused(
            "This event changed after you opened that page, so nothing was done. Look, and try again."
        )


def _check_scheduled(event: Event) -> None:
    if event.state != State.SCHEDULED:
        raise Refused("This event is over." if event.over else "This event has already started.")
