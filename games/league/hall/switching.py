"""Moving one night between online and a hall, before its start or between games."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction

from accounts.models import Player
from games import live
from games.league.events import states, updates
from games.league.hall import night
from games.league.locking import organising
from games.league.models import Event
from games.league.models.table import Tables
from games.league.notices import changes
from games.models import Match
from games.refusals import Refused

State = Event.State

# Longer than the usual break, since everyone has to find their phone.
TO_GET_ONLINE = timedelta(minutes=3)


def left_out(event: Event) -> list[str]:
    """The names of the entrants who have no browser, and so are absent online."""
    entered = event.entrants.filter(withdrawn=False).values("player")
    listed = event.club.members.filter(listed=True, player__in=entered).select_related("player")
    return sorted((member.player.name for member in listed), key=str.casefold)


def still_online(event: Event) -> Tables:
    """The current game's tables whose matches have not ended."""
    return event.tables.filter(game=event.seated, real_cards=False, counted=False, match__ended_at=None)


def to_online(event: Event, by: Player) -> None:
    """Tables in the hall that owe a result can still send it, until the night ends."""
    with organising(event.club, by, event):
        if not event.in_hall:
            return
        _check_games_to_come(event)
        if not event.played_as.free_seating and (owing := night.awaited(event).first()):
            raise Refused(f"{owing} has no result yet. Enter it, or void it to have it played again.")
        with changes.reporting(event, by):
            event.in_hall = False
        if event.running:
            event.entrants.update(ready_for=0)
            states.enter_state(event, State.BREAK, TO_GET_ONLINE * settings.PACE)
            states.remind(event)
        updates.store(event)


def to_hall(event: Event, by: Player, abandon: int | None = None) -> None:
    """`abandon` is the number of a game that is still being played online, and is to be given up.

    Its matches in play are stopped with no result, so an organiser can still type one for each.
    Nobody is in the hall for having been online: they are ticked, or say so.
    """
    with organising(event.club, by, event):
        if event.in_hall:
            return
        cut_off = still_online(event)
        if not (cut_off and event.running):
            _check_games_to_come(event)
        elif abandon != event.seated:
            raise Refused("A game is being played online. Switch between games.")
        elif cut_off.undealt():
            raise Refused("A game is being dealt. Try again in a moment.")
        matches = list(Match.objects.filter(pk__in=cut_off.values("match")))
        with changes.reporting(event, by):
            event.in_hall = True
        event.paused_at, event.woken_at, event.reminded = None, None, False
        if event.running and night.awaited(event).filter(game=event.seated):
            night.enter_state(event, State.PLAYING)
        elif event.running:
            # Even if the last game was given up, so that another can be added.
            night.enter_state(event, State.BREAK if event.seated else State.WAITING)
        updates.store(event)
        updates.alert_entrants(event)
    # Outside the club's lock, which comes after a room's.
    for match in matches:
        with transaction.atomic():
            live.abort(match)


def _check_games_to_come(event: Event) -> None:
    if not event.games_to_come:
        advice = " Add one first." if event.set_games else ""
        raise Refused("This event is over." if event.over else f"The last game has been seated.{advice}")
