from collections.abc import Iterable

from accounts.models import Player
from games.daily.models import Attempt
from games.players.hooks import PlayerHooks, register


@register
class DailyHooks(PlayerHooks):
    def matches_kept_apart(self, guest: Player, player: Player) -> Iterable[int]:
        """One attempt a day counts, and it is the account's own."""
        played = Attempt.objects.filter(match__participants__player=player).values("deal")
        again = Attempt.objects.filter(match__participants__player=guest, deal__in=played)
        return again.values_list("match", flat=True)
