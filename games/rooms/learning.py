"""Keeping a seat in a waiting room while its player takes a lesson. `Seat.learning` says for how long."""

from contextlib import suppress

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player
from games.models import Room, Seat
from games.models.room import AWAY_AFTER, IS_SLOW, KEPT_FOR_A_LESSON
from games.refusals import Refused
from games.rooms.locking import changing


def begin_lesson(player: Player) -> None:
    """Keep the seats that the player has just come from. A second lesson does not start the time again."""
    just_left = _waiting_seats(player).filter(learning_since=None, seen_at__gt=timezone.now() - AWAY_AFTER)
    for seat in just_left.select_related("room"):
        # The room may have closed since the query.
        with suppress(Refused), changing(seat.room):
            just_left.filter(pk=seat.pk).update(learning_since=timezone.now())
    still_learning(player)


def still_learning(player: Player) -> None:
    """The lesson's page is still open, which counts as being seen in the room."""
    now = timezone.now()
    _waiting_seats(player).filter(learning_since__gt=now - KEPT_FOR_A_LESSON).update(seen_at=now)


def room_left_for_a_lesson(player: Player) -> Room | None:
    seat = _waiting_seats(player).exclude(learning_since=None).order_by("learning_since").last()
    return seat.room if seat and not seat.away else None


def end_lesson(room: Room, player: Player) -> None:
    """The player is back in the room."""
    seat = room.seats.filter(player=player).exclude(learning_since=None)
    if not seat.exists():
        return
    with suppress(Refused), changing(room):
        seat.update(learning_since=None, seen_at=timezone.now())
        if room.start_asked_at:
            # The start has outlived its usual wait, and must not lapse while this page connects.
            room.start_asked_at = timezone.now()
            room.save(update_fields=["start_asked_at"])
    room.refresh_from_db()


def _waiting_seats(player: Player) -> QuerySet[Seat]:
    """Nobody is away from a slow room, so its seats need no keeping."""
    waiting = Room.objects.filter(closed_at=None, match=None).exclude(IS_SLOW)
    return Seat.objects.filter(player=player, room__in=waiting)
