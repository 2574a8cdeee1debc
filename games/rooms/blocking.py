"""What a block does to the rooms that two people share."""

from collections.abc import Collection

from django.db import transaction

from accounts.models import Player
from games import live
from games.models import Block, Room
from games.rooms.dealing.starting import call_off_start
from games.rooms.locking import lock


@transaction.atomic
def drop_agreements(player: Player, other_ids: Collection[int]) -> None:
    """In every room that the player shares with one of these, both must say again that they are ready."""
    shared = Room.objects.filter(seats__player=player).filter(seats__player__in=other_ids)
    for room in shared.distinct().order_by("pk"):
        lock(room)
        if room.phase != "playing":
            room.seats.filter(player__in=[player.pk, *other_ids]).update(ready=False)
            call_off_start(room)
            live.room_changed(room.pk)


def ask_blockers_again(room: Room, newcomer: Player) -> None:
    """Whoever has blocked the newcomer did not agree to play them. Lock the room first."""
    blockers = Block.objects.filter(blocked=newcomer).values("player")
    if room.seats.filter(player__in=blockers).update(ready=False):
        call_off_start(room)
