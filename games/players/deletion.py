import secrets

from django.db import transaction
from django.utils import timezone

from accounts.models import NO_AVATAR, Player
from games.players.bans import ban
from games.players.hooks import HOOKS
from games.players.jobs import drop_sessions
from games.rooms.occupants import redraw_seats


@transaction.atomic
def delete_account(player: Player) -> None:
    """Leave blank rows for the player and the guests they once were, so that others' matches stay whole."""
    rows = [player, *player.merged_guests.all()]
    drop_sessions.enqueue(min(one.date_joined for one in rows).isoformat())
    for one in rows:
        _erase(one)


def _erase(player: Player) -> None:
    # First, so that their open tables are not told of a ban.
    player.deleted_at = now = timezone.now()
    ban(player)
    for hooks in HOOKS:
        hooks.delete(player)
    # Overwrite the whole row with defaults, so that no column is forgotten.
    blank = Player(
        pk=player.pk,
        username=f"deleted-{secrets.token_hex(8)}",
        is_guest=player.is_guest,
        is_active=False,
        avatar=NO_AVATAR,
        date_joined=now,
        deleted_at=now,
    )
    blank.set_unusable_password()
    blank.save()
    player.refresh_from_db()
    redraw_seats(player)
