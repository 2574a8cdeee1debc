"""An event's changes of state: starting, stopping and ending."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import Player
from games.league.events import updates, weekly
from games.league.locking import organising
from games.league.models import Event
from games.league.models.event import GAMES
from games.league.points import results, tally
from games.league.signals import event_starting
from games.refusals import Refused

State = Event.State

# How long an event waits for enough players.
WAIT = timedelta(minutes=15)


def start_now(event: Event, by: Player, shown: str = "") -> None:
    """Here and below, `shown` is the event's fingerprint on the page that has the button."""
    with organising(event.club, by, event):
        if not event.running:
            check_scheduled(event)
            check_shown(event, shown)
            start(event)


def start(event: Event) -> None:
    """The sweep seats the first game, as soon as enough are present. Lock the club first."""
    remind(event)
    weekly.add_next_night(event)
    enter_state(event, State.WAITING, WAIT)
    updates.alert_entrants(event)


def remind(event: Event) -> None:
    """The caller saves the event."""
    if not (event.reminded or event.in_hall):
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


def stop(event: Event, by: Player, shown: str = "") -> None:
    """Seat no more games. Matches in play go on, and count."""
    with organising(event.club, by, event):
        if event.state == State.SCHEDULED:
            raise Refused("This event has not started. Cancel it instead.")
        if event.games_to_come:
            check_shown(event, shown)
            stop_seating(event, "An organiser stopped it early.")


def stop_seating(event: Event, reason: str) -> None:
    if event.state == State.PLAYING:
        event.games, event.end_reason = event.seated, reason
        event.revise()
        updates.store(event)
    else:
        end(event, reason)


def add_game(event: Event, by: Player, games: int, shown: str = "") -> None:
    """`games` is the number that it should then have, so that a second tap adds no second game."""
    with organising(event.club, by, event):
        check_set_games(event)
        if games == event.games:
            return
        if not event.games_to_come:
            raise Refused("The last game has been seated, so no other can be added.")
        if event.games == GAMES[-1]:
            raise Refused(f"An event has at most {GAMES[-1]} games.")
        check_shown(event, shown)
        if games != event.games + 1:
            raise Refused(f"This event now has {event.games} games, so none was added.")
        event.games = games
        event.revise()
        updates.store(event)


def end(event: Event, reason: str = "") -> None:
    """Finish an event of a locked club, or cancel it if no game was seated."""
    if event.state == State.SCHEDULED:
        weekly.add_next_night(event)
    event.state = State.FINISHED if event.seated else State.CANCELLED
    event.end_reason = reason or event.end_reason
    event.since = timezone.now()
    if event.state == State.CANCELLED:
        event.revise()
        weekly.tell_if_paused(event)
    updates.store(event)
    updates.alert_entrants(event)
    results.stop_waiting(event)
    tally.events([event])


def check_shown(event: Event, shown: str) -> None:
    if shown not in ("", event.fingerprint):
        raise Refused(
            "This event changed after you opened that page, so nothing was done. Look, and try again."
        )


def check_set_games(event: Event) -> None:
    if event.set_games is None:
        raise Refused("This event has no set number of games: it goes on until somebody wins.")


def check_scheduled(event: Event) -> None:
    if event.state != State.SCHEDULED:
        raise Refused("This event is over." if event.over else "This event has already started.")
