"""Staff undo and settle these as organisers do, on the page that "View on site" opens."""

from typing import Any

from django.contrib import admin

from games.league.admin.base import LeagueAdmin
from games.league.corrections.notifying import list_path
from games.league.locking import changing
from games.league.models import Adjustment, Correction, Dispute, Event, EventTable, Season


class AmendmentAdmin(LeagueAdmin):
    """Only the reason can be changed, so that a rude one can be taken down."""

    search_fields = ["reason"]
    readonly_fields = ["by", "at", "undone_by", "undone_at"]
    fields = ["reason", *readonly_fields, "seen"]

    def save_model(self, request: Any, amendment: Correction | Adjustment, form: Any, change: bool) -> None:
        with changing(contest(amendment).club):
            amendment.save(update_fields=["reason"])
            if isinstance(amendment, Correction):
                standing = Correction.objects.filter(pk=amendment.pk, voids=True, undone_at=None)
                EventTable.objects.filter(corrections__in=standing).update(void_reason=amendment.reason)

    def view_on_site(self, amendment: Correction | Adjustment) -> str:
        return list_path(contest(amendment))


def contest(amendment: Any) -> Event | Season:
    found: Event | Season = amendment.event or amendment.season
    return found


@admin.register(Correction)
class CorrectionAdmin(AmendmentAdmin):
    list_display = ["reason", "event", "table", "voids", "by", "at", "undone_at"]
    list_select_related = ["table__event", "by"]


@admin.register(Adjustment)
class AdjustmentAdmin(AmendmentAdmin):
    list_display = ["reason", "event", "season", "player", "points", "by", "at", "undone_at"]
    list_select_related = ["event", "season", "player", "by"]


@admin.register(Dispute)
class DisputeAdmin(LeagueAdmin):
    list_display = ["table", "table__event", "by", "at", "state"]
    list_select_related = ["table__event", "by"]

    def has_change_permission(self, request: Any, obj: Any = None) -> bool:
        return False

    def view_on_site(self, dispute: Dispute) -> str:
        return list_path(dispute.table.event)
