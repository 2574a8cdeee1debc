from typing import Any

from django.db.models import Exists, OuterRef, Q

from accounts.models import Player
from games.league.models import Adjustment, Correction, Dispute, EventTable
from games.players import hooks


@hooks.register
class ResultHooks(hooks.PlayerHooks):
    """These rows are part of other players' results, so they outlast a ban or a deletion."""

    models = (Correction, Dispute)

    def merge(self, guest: Player, player: Player) -> None:
        EventTable.objects.filter(entered_by=guest).update(entered_by=player)
        Dispute.objects.filter(by=guest).update(by=player)

    def export(self, player: Player) -> dict[str, Any]:
        table = ("table__event__name", "table__game", "table__number")
        amendment = ("reason", "at", "undone_at")
        adjustment = ("event__name", "season__name", "points", *amendment)
        entered = EventTable.objects.filter(entered_by=player, real_cards=True)
        return {
            "results_entered": list(entered.values("event__name", "game", "number", "entered_at")),
            "results_disputed": list(
                Dispute.objects.filter(by=player).values(*table, "at", "result", "state")
            ),
            "corrections_made": list(
                Correction.objects.filter(by=player).values(*table, "voids", *amendment)
            ),
            "adjustments_made": list(Adjustment.objects.filter(by=player).values(*adjustment)),
            "adjustments_received": list(Adjustment.objects.filter(player=player).values(*adjustment)),
        }

    def guests_to_keep(self) -> Q:
        entered = EventTable.objects.filter(entered_by=OuterRef("pk"))
        disputed = Dispute.objects.filter(by=OuterRef("pk"))
        return Q(Exists(entered)) | Q(Exists(disputed))
