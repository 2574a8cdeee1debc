import secrets

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games.players.bans import ban
from games.players.hooks import HOOKS
from games.players.seats import announce


@transaction.atomic
def delete_account(player: Player) -> None:
    """Leave a nameless row, so that other players' matches and ratings stay whole."""
    # First, so that their open tables are not told of a ban.
    player.deleted_at, player.last_login = timezone.now(), None
    ban(player)
    for hooks in HOOKS:
        hooks.delete(player)
    player.username, player.nickname = f"deleted-{secrets.token_hex(8)}", ""
    player.is_staff = player.is_superuser = False
    player.set_unusable_password()
    player.save()
    announce(player)
