"""Looking at rooms, and moving their clocks, in tests."""

from datetime import timedelta

from django.utils import timezone

from games.models import Entry, Match, Room, Seat, Ticket


def ago(**span):
    return timezone.now() - timedelta(**span)


def unseen(room, *players, **span):
    """As if these players had last looked at the room that long ago."""
    room.seats.filter(player__in=players).update(seen_at=ago(**span))


def fresh(room):
    return Room.objects.get(pk=room.pk)


def names(room):
    return [seat.name for seat in room.seats.all()]


def seat_of(room, player):
    return room.seats.get(player=player)


def everything():
    """All that the lobby stores, to show that a request changed nothing."""
    models = (Room, Room.removed.through, Seat, Ticket, Match, Entry)
    return [list(model.objects.order_by("pk").values()) for model in models]
