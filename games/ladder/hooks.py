from typing import Any

from accounts.models import Player
from games.ladder.models import Win
from games.players.hooks import PlayerHooks, register


@register
class LadderHooks(PlayerHooks):
    models = (Win,)

    def merge(self, guest: Player, player: Player) -> None:
        guest.ladder_wins.update(player=player)

    def export(self, player: Player) -> dict[str, Any]:
        wins = player.ladder_wins.order_by("match_id").values_list("level", "match__slug")
        return {"ladder_wins": [{"bot": level, "match": slug} for level, slug in wins]}

    def delete(self, player: Player) -> None:
        player.ladder_wins.all().delete()
