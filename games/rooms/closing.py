from django.db import transaction
from django.utils import timezone

from games import live
from games.models import Room
from games.refusals import Refused
from games.rooms.locking import changing, lock


def close(room: Room) -> bool:
    """Close a room for good, aborting any live match. False if it was closed already."""
    with transaction.atomic():
        lock(room)
        if room.closed_at:
            return False
        if room.match and room.phase == "playing":
            live.abort(room.match)
        room.closed_at = timezone.now()
        room.save(update_fields=["closed_at"])
        # Matches remember who played, so the seats table need hold only open rooms.
        room.seats.all().delete()
        live.room_changed(room.pk)
        return True


def abort_match(room: Room) -> None:
    """End the live match with no result. The room stays open for a rematch."""
    with changing(room):
        if room.match is None or room.phase != "playing":
            raise Refused("No match is being played in this room.")
        live.abort(room.match)
