"""Who runs a room: its creator or earliest owner who is present, else whoever sat down first."""

from django.utils import timezone

from games.models import Room, Seat


def has_claim(room: Room, seat: Seat) -> bool:
    """Whether the room is or was theirs, so that they may get it back."""
    return seat.player_id in (room.creator_id, room.owner_id) or seat.inherited_at is not None


def rightful_owner(room: Room) -> Seat | None:
    now = timezone.now()
    people = sorted(
        room.seats.exclude(player=None),
        key=lambda seat: (
            seat.player_id != room.creator_id,
            not has_claim(room, seat),
            seat.inherited_at or now,
        ),
    )
    here = [seat for seat in people if not seat.away]
    # With everyone away there is nobody to pass it to, and the owner keeps it.
    owning = [seat for seat in people if seat.player_id == room.owner_id]
    return next(iter(here or owning or people), None)


def settle_owner(room: Room) -> bool:
    """Give a locked room to its rightful owner, and say whether that changed anything."""
    seat = rightful_owner(room)
    owner = seat.player_id if seat else None
    if owner == room.owner_id:
        return False
    room.seats.filter(player=owner, player__isnull=False, inherited_at=None).update(
        inherited_at=timezone.now()
    )
    room.owner_id, room.start_asked_at = owner, None
    room.save(update_fields=["owner", "start_asked_at"])
    return True
