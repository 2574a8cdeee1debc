from typing import Any

from accounts.models import Player
from games.learn import progress
from games.learn.models import Progress
from games.players.hooks import PlayerHooks, register


@register
class LearnHooks(PlayerHooks):
    models = (Progress,)

    def merge(self, guest: Player, player: Player) -> None:
        progress.add_to(player, progress.stored_for(guest))
        guest.lessons.all().delete()

    def export(self, player: Player) -> dict[str, Any]:
        return {"lessons": list(player.lessons.order_by("pk").values("lesson", "frame", "finished"))}

    def delete(self, player: Player) -> None:
        player.lessons.all().delete()
