from typing import Any

from django.db.models import Model, QuerySet

from accounts.models import Player
from games.players.hooks import HOOKS

SECRETS = {"password", "recovery_hash", "recovery_seed"}
NOT_EXPORTED = SECRETS | {
    "id",
    "player_id",
    "name_key",
    "deleted_at",
    "listed",
    "merged_into_id",
    "login_version",
}


def export(player: Player) -> dict[str, Any]:
    """All that the site keeps about a player."""
    return {name: section for hooks in HOOKS for name, section in hooks.export(player).items()}


def exported(rows: QuerySet[Model]) -> list[dict[str, Any]]:
    """Rows as they go into an export, without the columns that mean nothing outside the site."""
    return [{name: value for name, value in row.items() if name not in NOT_EXPORTED} for row in rows.values()]
