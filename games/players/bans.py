"""Banning. Saving the player closes their sockets and takes them off the boards; hooks do the rest."""

from django.db import transaction

from accounts.models import Player
from games.players.hooks import HOOKS
from games.rooms.occupants import lock_rooms_and_ledger


@transaction.atomic
def ban(player: Player) -> None:
    lock_rooms_and_ledger(player)
    player.is_active = False
    player.save(update_fields=["is_active"])
    for hooks in HOOKS:
        hooks.ban(player)


def unban(player: Player) -> None:
    player.is_active = True
    player.save(update_fields=["is_active"])
