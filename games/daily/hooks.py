from collections.abc import Iterable
from typing import Any

from accounts.models import Player
from games.daily.models import Attempt, Sharer
from games.daily.sharing import set_sharing, shares
from games.players.hooks import PlayerHooks, register


@register
class DailyHooks(PlayerHooks):
    models = (Attempt, Sharer)

    def merge(self, guest: Player, player: Player) -> None:
        """The account keeps its own choice about sharing, since it has other friends and other results."""
        set_sharing(guest, False)
        apart = list(self.matches_kept_apart(guest, player))
        Attempt.objects.filter(player=guest).exclude(match__in=apart).update(player=player)

    def export(self, player: Player) -> dict[str, Any]:
        days = Attempt.objects.filter(player=player).order_by("deal").values_list("deal", "match__slug")
        return {
            "daily_deals": [{"day": day, "match": slug} for day, slug in days],
            "shares_daily_results": shares(player),
        }

    def delete(self, player: Player) -> None:
        set_sharing(player, False)

    def matches_kept_apart(self, guest: Player, player: Player) -> Iterable[int]:
        """One attempt a day counts, and it is the account's own."""
        played = Attempt.objects.filter(player=player).values("deal")
        return Attempt.objects.filter(player=guest, deal__in=played).values_list("match", flat=True)
