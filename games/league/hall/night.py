"""A hall night's start and end. Its organisers move it on, and the clock only opens and closes it."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import Player
from games.league.events import states, updates, weekly
from games.league.locking import organising
from games.league.models import Event
from games.league.models.event import GAMES
from games.league.models.table import Tables
from games.refusals import Refused

State = Event.State


def awaited(event: Event) -> Tables:
    """The tables with real cards whose results the night is waiting for."""
    return event.tables.owing().filter(counted=False, voided_by=None)


def check_open(event: Event) -> None:
    if event.over:
        raise Refused("This event is over.")
    if not event.in_hall:
        raise Refused("This night is played online, not in a hall.")


def step(event: Event) -> None:
    """The sweep's visit. Lock the club first."""
    now, before = timezone.now(), event.state
    if event.reminded:
        # It was to be online, and its entrants were asked to open its page.
        event.reminded = False
        updates.alert_entrants(event)
    if event.state == State.SCHEDULED and now >= event.starts_at:
        start(event)
    if event.state == State.PLAYING:
        if event.games_to_come and not awaited(event).filter(game=event.seated):
            enter_state(event, State.BREAK)
        elif not awaited(event):
            states.end(event)
    elif event.running and event.decided:
        states.end(event)
    if event.running and now >= updates.hall_closes_at(event):
        _close(event)
    updates.store(event, show=event.state != before and not event.over)


def start(event: Event) -> None:
    """Lock the club first."""
    weekly.add_next_night(event)
    enter_state(event, State.WAITING)


def enter_state(event: Event, state: Event.State) -> None:
    """No state times out in a hall."""
    states.enter_state(event, state, timedelta())


def add_game(event: Event, by: Player, games: int) -> None:
    """Also during the last game. `games` is the number that it should then have, so this is idempotent."""
    with organising(event.club, by, event):
        check_open(event)
        states.check_set_games(event)
        if games == event.games:
            return
        if games != event.games + 1:
            raise Refused(f"This event now has {event.games} games, so none was added.")
        if games not in GAMES:
            raise Refused(f"An event has at most {GAMES[-1]} games.")
        event.games, event.end_reason = games, ""
        event.revise()
        updates.store(event)


def end(event: Event, by: Player, seated: int | None = None) -> None:
    """Tables with no result become void. `seated` is how many games the organiser's page showed."""
    with organising(event.club, by, event):
        if event.over:
            return
        check_open(event)
        if not event.seated:
            raise Refused("No game has been seated. Cancel the night instead.")
        if seated not in (None, event.seated):
            raise Refused(f"Game {event.seated} was seated after you opened that page, so the night goes on.")
        states.end(event, "An organiser ended it early." if event.games_to_come else "")


def _close(event: Event) -> None:
    if event.seated:
        states.end(event, "It closed a day after its start.")
    else:
        # Not cancelled: it may have been played on paper, to be typed in later.
        event.state, event.since = State.FINISHED, timezone.now()
        updates.store(event)
