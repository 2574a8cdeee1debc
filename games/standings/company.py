"""A player's records against others and with partners, as far as a viewer may know of them."""

from typing import TypeVar

from django.db.models import QuerySet

from accounts.models import Player
from games.models import Partnership, Rivalry

Row = TypeVar("Row", Rivalry, Partnership)

MOST_RIVALS = 8
# A partners' night brings a new partner with each game.
MOST_PARTNERS = 50


def rivals(player: Player, viewer_id: int | None) -> list[Rivalry]:
    return _shown(Rivalry.objects.all(), "opponent", player, viewer_id, MOST_RIVALS)


def partnerships(player: Player, viewer_id: int | None) -> list[Partnership]:
    return _shown(Partnership.objects.all(), "partner", player, viewer_id, MOST_PARTNERS)


def _shown(rows: QuerySet[Row], other: str, player: Player, viewer_id: int | None, most: int) -> list[Row]:
    """Other viewers get records from public matches only, and their own with the player."""
    rows, other_id = rows.filter(player=player).select_related(other), f"{other}_id"
    if viewer_id == player.pk:
        return list(rows.order_by("-matches", other_id)[:most])
    public = rows.filter(public_matches__gt=0).order_by("-public_matches", other_id)[:most]
    shown = [row.in_public() for row in public if getattr(row, other_id) != viewer_id]
    if viewer_id:
        shown += rows.filter(**{other: viewer_id})
    return sorted(shown, key=lambda row: (-row.matches, getattr(row, other_id)))
