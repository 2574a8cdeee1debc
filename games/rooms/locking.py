"""A waiting room has no log, so every change to a room takes its row's lock."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games import live
from games.live.messaging import topics
from games.models import Room, Seat
from games.refusals import NotAllowed, Refused
from games.rooms.ownership import settle_owner


def lock(room: Room) -> None:
    """Lock the room's row and reload `room`. Call it inside a transaction."""
    # A plain FOR UPDATE would also block the foreign key checks of a match's last move, and deadlock.
    room.refresh_from_db(from_queryset=Room.objects.select_for_update(no_key=True))


@contextmanager
def changing(room: Room) -> Iterator[None]:
    """Change an open room under its lock, and tell its pages once that commits."""
    with transaction.atomic():
        lock(room)
        if room.closed_at:
            raise Refused("This room has closed.")
        # Asked first, since the change may take a learner's seat away.
        if room.match_id is None and room.seats.exclude(learning_since=None).exists():
            topics.publish(learners_topic(room))
        yield
        live.room_changed(room.pk)
        refresh_lists(room)


def learners_topic(room: Room) -> str:
    """The lesson of someone who has a seat in the room follows this."""
    return f"learners:{room.pk}"


def matches_topic(player_id: int | None) -> str:
    """Pages that list a player's matches follow this."""
    return f"games:{player_id}"


def refresh_lists(room: Room) -> None:
    """Update each player's list of matches, if the room is a slow one."""
    if room.time_control.slow:
        for player_id in room.seats.exclude(player=None).values_list("player", flat=True):
            topics.publish(matches_topic(player_id))


@contextmanager
def arranging(room: Room, by: Player | None) -> Iterator[None]:
    """Change a waiting room as its owner. `by` is None for staff, who need not own it."""
    with changing(room):
        if by is not None:
            room.seats.filter(player=by).update(seen_at=timezone.now())
            # An owner who was busy with the settings form has not really been away.
            if room.phase == "waiting":
                settle_owner(room)
            if room.owner_id != by.pk:
                raise NotAllowed("Only the room's owner can do that.")
        if room.phase != "waiting":
            raise Refused("The match has already started.")
        yield


def check_shown(room: Room, shown: str | None) -> None:
    """Refuse what was asked on a page that showed another match. `shown` is that page's `Room.showing`."""
    if shown not in (None, room.showing):
        raise Refused("The room has moved on since that page was shown, so nothing was done.")


def own_seat(room: Room, player: Player, seats: Sequence[Seat] = ()) -> Seat:
    """`seats` are the room's, if they have been read already."""
    seat = next((seat for seat in seats or room.seats.all() if seat.player_id == player.pk), None)
    if seat is None:
        raise NotAllowed("You have no seat in this room.")
    return seat
