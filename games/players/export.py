from typing import Any

from django.db.models import Model, QuerySet

from accounts.models import Player
from games.models import Rating, Rivalry, Statistic
from games.standings.history import history, summary

UNTOLD = {"id", "player_id", "password", "name_key", "deleted_at", "listed"}


def export(player: Player) -> dict[str, Any]:
    """All that the site keeps about a player. Each match's moves are in its own record."""
    rivalries = Rivalry.objects.filter(player=player).select_related("opponent")
    return {
        "account": _rows(Player.objects.filter(pk=player.pk))[0],
        "ratings": _rows(Rating.objects.filter(player=player)),
        "statistics": _rows(Statistic.objects.filter(player=player)),
        "head_to_head": [
            {"opponent": row.opponent.name, "ahead": row.ahead, "tied": row.tied, "behind": row.behind}
            for row in rivalries
        ],
        "matches": [summary(sat) for sat in history(player, player.pk).iterator(500)],
    }


def _rows(rows: QuerySet[Model]) -> list[dict[str, Any]]:
    return [{name: value for name, value in row.items() if name not in UNTOLD} for row in rows.values()]
