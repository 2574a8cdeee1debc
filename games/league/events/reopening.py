"""Going on with an event that ended before it was decided."""

from django.conf import settings
from django.utils import timezone

from accounts.models import Player
from games.league.events import states, updates
from games.league.hall.switching import TO_GET_ONLINE
from games.league.locking import organising
from games.league.models import Event, EventSeat
from games.live.messaging import notes
from games.refusals import Refused


def play_on(event: Event, by: Player, *, in_hall: bool) -> None:
    """Never by itself: whoever is missing would be out, so an organiser must gather the players first."""
    with organising(event.club, by, event):
        if event.running:
            return
        if not event.played_as.play_on:
            raise Refused("This event has nothing left to play.")
        members = event.club.members.filter(left_at=None).values("player")
        event.entrants.exclude(player__in=members).update(withdrawn=True)
        # Having been there before the end makes nobody present now.
        event.entrants.update(ready_for=0, in_the_hall=False)
        EventSeat.objects.filter(table__event=event).update(stayed=False)
        event.in_hall, event.end_reason, event.reopened_at = in_hall, "", timezone.now()
        event.paused_at = event.woken_at = None
        event.revise()
        states.enter_state(event, Event.State.BREAK, TO_GET_ONLINE * settings.PACE)
        updates.store(event)
        played_as = event.played_as
        due = event.entrants.filter(played_as.due_to_play(played_as.next_game), withdrawn=False)
        if players := list(due.exclude(player=by).values_list("player", flat=True)):
            notes.leave(players, f"{event.name} is going on, and you are still in.", event.get_absolute_url())
