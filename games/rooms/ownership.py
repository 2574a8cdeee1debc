"""Who runs a room: its creator while they are there, else whoever has been there longest."""

from games.models import Room


def rightful_owner(room: Room) -> int | None:
    people = list(room.seats.exclude(player=None))
    here = [seat.player_id for seat in people if not seat.away]
    seated = [seat.player_id for seat in people]
    # With everyone away there is nobody to pass it to, and the owner keeps it.
    for candidates, claims in ((here, (room.creator_id, room.owner_id)), (seated, (room.owner_id,))):
        if candidates:
            return next((claim for claim in claims if claim in candidates), candidates[0])
    return None


def settle_owner(room: Room) -> bool:
    """Give a locked room to its rightful owner, and say whether that changed anything."""
    owner = rightful_owner(room)
    if owner == room.owner_id:
        return False
    room.owner_id = owner
    room.save(update_fields=["owner"])
    return True
