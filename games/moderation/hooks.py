from typing import Any

from django.db.models import Exists, OuterRef, Q

from accounts.models import Player
from games.moderation.models import Report
from games.moderation.reports import close, open_reports
from games.players.hooks import PlayerHooks, register


@register
class ReportHooks(PlayerHooks):
    models = (Report,)

    def merge(self, guest: Player, player: Player) -> None:
        """A guest's reports pass to the account. If someone has reported both, the account's stays."""
        about_the_account = open_reports().filter(player=player).values("reporter")
        open_reports().filter(player=guest, reporter__in=about_the_account).delete()
        Report.objects.filter(player=guest).update(player=player)
        for subject in ("player", "club"):
            reported = open_reports().filter(reporter=player).values(subject)
            open_reports().filter(reporter=guest, **{f"{subject}__in": reported}).delete()
        Report.objects.filter(reporter=guest).update(reporter=player)

    def export(self, player: Player) -> dict[str, Any]:
        told = ("name_then", "reason", "made_at", "outcome")
        return {
            "reports_made": list(Report.objects.filter(reporter=player).values(*told, "details")),
            # Without the details or the page, which could show who made the report.
            "reports_about_you": list(Report.objects.filter(player=player).values(*told)),
        }

    def ban(self, player: Player) -> None:
        close(Report.objects.filter(player=player), Report.Outcome.BANNED)

    def delete(self, player: Player) -> None:
        Report.objects.filter(Q(player=player) | Q(reporter=player)).delete()

    def guests_to_keep(self) -> Q:
        return Q(Exists(open_reports().filter(player=OuterRef("pk"))))
