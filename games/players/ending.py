"""Bans and deletion. Saving the player closes their sockets and takes them off the boards."""

import secrets

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.utils import timezone

from accounts.emails import set_email
from accounts.models import Player
from games.players.seats import announce, leave_everything, lock_rooms_and_ledger


@transaction.atomic
def ban(player: Player) -> None:
    lock_rooms_and_ledger(player)
    player.is_active = False
    player.save(update_fields=["is_active"])
    leave_everything(player)


def unban(player: Player) -> None:
    player.is_active = True
    player.save(update_fields=["is_active"])


@transaction.atomic
def delete_account(player: Player) -> None:
    """Leave a nameless row, so that other players' matches and ratings stay whole."""
    # First, so that their open tables are not told of a ban.
    player.deleted_at, player.last_login = timezone.now(), None
    ban(player)
    set_email(player, "")
    player.username, player.nickname = f"deleted-{secrets.token_hex(8)}", ""
    player.is_staff = player.is_superuser = False
    player.set_unusable_password()
    player.save()
    player.groups.clear()
    player.user_permissions.clear()
    about = LogEntry.objects.filter(
        content_type=ContentType.objects.get_for_model(Player), object_id=player.pk
    )
    about.update(object_repr=player.name, change_message="")
    announce(player)
