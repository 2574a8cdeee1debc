"""Who is there to be seated, and whom an event waits for after a long outage."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from games.league.models import Entrant, Event, EventSeat, EventTable, Member
from games.live.messaging.presence import LOOKING_FOR
from games.models import Seat
from games.models.outage import LONG_OUTAGE, WAIT_FOR_RETURN, outages_since, time_lost_since
from games.rooms.dealing.readiness import at_timed_tables

PRESENT_FOR = timedelta(minutes=5)
# Longer than any game and its break, so an older outage cannot matter.
REMEMBERED = timedelta(days=1)
# A table in a hall may never send its result, so it keeps its players from other events for only this long.
AT_A_HALL_TABLE_FOR = timedelta(hours=1)


class Interruption(NamedTuple):
    began: datetime
    ended: datetime

    def return_by(self) -> datetime:
        return self.ended + WAIT_FOR_RETURN + time_lost_since(self.ended)


def last_interruption() -> Interruption | None:
    """The latest long outage. One that began during the wait after another continues that one."""
    last = None
    for outage in sorted(outages_since(timezone.now() - REMEMBERED), key=lambda outage: outage.began):
        if outage.ended - outage.began >= LONG_OUTAGE:
            began = last.began if last and outage.began < last.ended + WAIT_FOR_RETURN else outage.began
            last = Interruption(began, outage.ended)
    return last


def is_present(event: Event, game: int | None = None) -> Q:
    """A condition on its entrants, for this game or else the next.

    A phone may have slept since its owner finished the game before. Nothing from before a long outage counts.
    """
    if event.in_hall:
        return Q(in_the_hall=True)
    stayed, back = _stayed_for((game or event.seated + 1) - 1), Q()
    if outage := last_interruption():
        stayed = stayed.filter(table__match__ended_at__gt=outage.ended)
        back = Q(player__seen_at__gt=outage.ended)
    seen = Q(player__seen_at__gte=timezone.now() - PRESENT_FOR)
    listed = Member.objects.filter(club=event.club_id, player=OuterRef("player"), listed=True)
    return (Q(Exists(stayed)) | seen) & back & ~_playing_elsewhere(event) & ~Q(Exists(listed))


def present(event: Event, game: int | None = None) -> QuerySet[Entrant]:
    return _playing(event).filter(is_present(event, game)).order_by("pk")


def to_seat(event: Event, game: int | None = None) -> QuerySet[Entrant]:
    """Those who are present and due to play this game, or else the next."""
    played_as = event.played_as
    return present(event, game).filter(played_as.due_to_play(game or played_as.next_game))


def waits_until(event: Event) -> datetime | None:
    """When the event stops waiting for people to return from a long outage, if it is waiting for any."""
    outage = last_interruption()
    if event.in_hall or not (outage and event.running) or timezone.now() >= (return_by := outage.return_by()):
        return None
    listed = Member.objects.filter(club=event.club_id, listed=True).values("player")
    missing = expected(event).exclude(player__seen_at__gt=outage.ended).exclude(player__in=listed)
    # An outage across the start hides who would have come, so then it waits for every entrant.
    if event.seated or not outage.began <= event.starts_at <= outage.ended + PRESENT_FOR:
        seen = Q(player__seen_at__gte=outage.began - PRESENT_FOR)
        missing = missing.filter(seen | Q(Exists(_stayed_for(event.seated))))
    return return_by if missing.exists() else None


def nobody_returned(event: Event) -> bool:
    """Whether a long outage cut into the event, and the wait after it has passed in vain."""
    outage = last_interruption()
    if not (outage and event.seated) or timezone.now() < outage.return_by():
        return False
    return not event.entrants.filter(player__seen_at__gt=outage.ended).exists()


def expected(event: Event) -> QuerySet[Entrant]:
    """Those whom its next tables are for, present or not."""
    return _playing(event).filter(event.played_as.due_to_play(event.played_as.next_game))


def _playing(event: Event) -> QuerySet[Entrant]:
    return event.entrants.filter(withdrawn=False, sitting_out=False, player__is_active=True)


def _playing_elsewhere(event: Event) -> Q:
    """At another event's table, or looking at a timed match with other people. Bots hold nobody back."""
    online = Q(table__match__ended_at=None, table__match__room__seats__player=OuterRef("player"))
    in_a_hall = Q(
        entrant__in_the_hall=True,
        table__counted=False,
        table__voided_by=None,
        table__event__in_hall=True,
        table__event__since__gt=timezone.now() - AT_A_HALL_TABLE_FOR,
    )
    other_event = EventSeat.objects.filter(
        online | in_a_hall,
        entrant__player=OuterRef("player"),
        table__event__state=Event.State.PLAYING,
        table__game=F("table__event__seated"),
    ).exclude(table__event=event)
    company = Seat.objects.filter(room=OuterRef("room"), player__isnull=False).exclude(pk=OuterRef("pk"))
    other_match = at_timed_tables().filter(
        Exists(company),
        ~Exists(EventTable.objects.filter(match=OuterRef("room__match"))),
        player=OuterRef("player"),
        looked_at__gt=timezone.now() - LOOKING_FOR,
    )
    return Q(Exists(other_event)) | Q(Exists(other_match))


def _stayed_for(game: int) -> QuerySet[EventSeat]:
    return EventSeat.objects.filter(entrant=OuterRef("pk"), table__game__gte=game, stayed=True)
