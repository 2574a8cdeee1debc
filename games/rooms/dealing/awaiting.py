"""Matches that everyone has agreed to, and that wait for someone to come back to the page."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Exists, Q
from django.utils import timezone

from games import live
from games.models import Room, Seat
from games.models.room import AWAY_AFTER, IS_SLOW
from games.rooms.dealing.readiness import unready
from games.rooms.dealing.rematches import deal_if_agreed, expired_requests
from games.rooms.dealing.starting import call_off_start, try_to_deal
from games.rooms.locking import lock
from games.rooms.matchmaking.finding import people_in_room


def deal_or_lapse() -> None:
    """A sweep: deal those whose people are all back, and drop the requests of people who have stayed away."""
    asked = Q(Exists(people_in_room().filter(ready=True)), match__ended_at__isnull=False) & ~IS_SLOW
    rooms = Room.objects.filter(asked | Q(start_asked_at__isnull=False), closed_at=None)
    for room in rooms.select_related("match").prefetch_related("seats"):
        # Most of these rooms need nothing, so look before taking a lock.
        seats = list(room.seats.all())
        all_back = all(seat.ready for seat in seats if seat.player_id) and not unready(room, seats)
        if all_back or _start_expired(room, seats) or expired_requests(room, seats):
            _settle(room)


@transaction.atomic
def _settle(room: Room) -> None:
    lock(room)
    seats = list(room.seats.all())
    if room.phase == "over":
        room.seats.filter(pk__in=[seat.pk for seat in expired_requests(room, seats)]).update(ready=False)
        deal_if_agreed(room, list(room.seats.all()))
    elif _start_expired(room, seats):
        call_off_start(room)
    elif room.phase == "waiting" and room.start_asked_at:
        try_to_deal(room, seats)
    live.room_changed(room.pk)


def _start_expired(room: Room, seats: Sequence[Seat]) -> bool:
    if room.start_asked_at is None or any(seat.learning for seat in seats):
        return False
    return timezone.now() - room.start_asked_at > AWAY_AFTER
