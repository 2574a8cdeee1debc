from collections.abc import Collection

from django.db import models
from django.utils import timezone

from accounts.models import Player


class Block(models.Model):
    """One player wants nothing to do with another. It keeps the two apart in both directions."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+", db_index=False)
    blocked = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")
    since = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_block_a_pair", fields=["player", "blocked"])]


def kept_apart_from(player_ids: Collection[int]) -> set[int]:
    """Everyone whom one of these players blocks, or is blocked by."""
    blocked = Block.objects.filter(player__in=player_ids).values_list("blocked")
    blocking = Block.objects.filter(blocked__in=player_ids).values_list("player")
    return {player_id for (player_id,) in blocked.union(blocking)}
