from django.db import transaction
from django.utils import timezone

from games import live
from games.live.messaging import notes
from games.models import Room
from games.refusals import Refused
from games.rooms.locking import changing, check_shown, lock, refresh_lists


def close(room: Room, shown: str | None = None, *, by_staff: bool = False) -> bool:
    """Close a room for good, aborting any live match. False if it was closed already."""
    with transaction.atomic():
        lock(room)
        if room.closed_at:
            return False
        check_shown(room, shown)
        note_unseen_result(room)
        # Players of a slow match may have no page open, so they get a note.
        told = (
            room.seats.exclude(player=None).values_list("player", flat=True) if room.time_control.slow else ()
        )
        if room.match and room.phase == "playing":
            live.abort(room.match)
            text = f"Staff stopped your slow game in room {room.code}. It has no result."
            notes.leave(list(told), text, room.match.get_absolute_url())
        elif by_staff and room.phase == "waiting":
            notes.leave(list(told), f"Staff closed room {room.code} before your slow game began.")
        refresh_lists(room)
        room.closed_at = timezone.now()
        room.save(update_fields=["closed_at"])
        # Matches remember who played, so the seats table need hold only open rooms.
        room.seats.all().delete()
        live.room_changed(room.pk)
        return True


def note_unseen_result(room: Room) -> None:
    """A slow match's result is about to leave its players' lists. Whoever has not seen it gets a note."""
    if room.match and room.match.ended_at and room.time_control.slow:
        seats = room.seats.filter(player__isnull=False, ready=False, seen_at__lt=room.match.ended_at)
        text = f"Your slow game in room {room.code} has ended."
        notes.leave(list(seats.values_list("player", flat=True)), text, room.match.get_absolute_url())


def abort_match(room: Room, shown: str | None = None) -> None:
    """End the live match with no result. The room stays open for a rematch."""
    with changing(room):
        if room.match is None or room.phase != "playing":
            raise Refused("No match is being played in this room.")
        check_shown(room, shown)
        live.abort(room.match)
