from typing import Any

from django.db.models import Q

from accounts.models import Player
from games.models import Note
from games.players.hooks import PlayerHooks, register


@register
class NoteHooks(PlayerHooks):
    models = (Note,)

    def merge(self, guest: Player, player: Player) -> None:
        Note.objects.filter(player=guest).update(player=player)
        Note.objects.filter(about=guest).update(about=player)

    def export(self, player: Player) -> dict[str, Any]:
        return {"unread_notes": list(Note.objects.filter(player=player).values("text", "left_at"))}

    def delete(self, player: Player) -> None:
        Note.objects.filter(Q(player=player) | Q(about=player)).delete()
