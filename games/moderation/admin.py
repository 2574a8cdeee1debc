"""The queue of reports, and the list of words that names may not have."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.html import format_html

from accounts.models import Player
from accounts.names import clean_nickname, clean_username
from accounts.views import stored_player
from common.templatetags.times import when_column
from games.league.membership.names import clean_words
from games.league.models import Club
from games.league.models.club import ABOUT_LENGTH, runs_clubs
from games.moderation import reports
from games.moderation.models import RefusedWord, Report
from games.players.admin.players import why_protected
from games.web.admin.asking import SeenForm, asks_first
from games.web.admin.lists import QuickList, choice_filter

BAN_WARNING = (
    "A player loses their seats and clubs, and can be unbanned under Players. "
    "A club is hidden from strangers and archived, and its events are cancelled for good."
)


class RenameForm(SeenForm):
    name = forms.CharField(label="New name")
    about = forms.CharField(max_length=ABOUT_LENGTH, required=False, widget=forms.Textarea({"rows": 3}))

    def __init__(self, data: Any, subject: reports.Subject, staff: Player) -> None:
        super().__init__(data, initial={"name": subject.name, "about": getattr(subject, "about", "")})
        self.subject, self.staff = subject, staff
        if isinstance(subject, Player):
            del self.fields["about"]

    def clean_name(self) -> str:
        typed = self.cleaned_data["name"]
        if isinstance(self.subject, Club):
            if name := clean_words(typed):
                return name
            raise forms.ValidationError("Type a name.")
        clean = clean_nickname if self.subject.is_guest else clean_username
        return clean(typed, self.subject, by=self.staff)

    def clean_about(self) -> str:
        return clean_words(self.cleaned_data["about"], ABOUT_LENGTH)

    def clean(self) -> None:
        if not self.errors and all(
            self.cleaned_data[name] == self.initial[name] for name in self.fields.keys() - {"seen"}
        ):
            self.add_error("name", "That is the name already. Type another, or dismiss the report.")


def _summary(report: Report) -> str:
    summary = f"{report.subject} ({'club' if report.club else 'player'}): {report.get_reason_display()}"
    return f"{summary} (already {report.outcome})" if report.outcome else summary


@admin.register(Report)
class ReportAdmin(QuickList):
    list_display = ["__str__", "about", "reason", "details", "reporter", "made", "outcome"]
    list_filter = [
        choice_filter("state", {"open": Q(closed_at=None), "closed": Q(closed_at__isnull=False)}, "open")
    ]
    list_select_related = ["player", "club", "reporter"]
    sortable_by = []
    ordering = ["pk"]
    actions = ["rename", "ban", "dismiss"]
    fields = [
        "about",
        "name_then",
        "reason",
        "details",
        "made_from",
        "reporter",
        "made",
        "earlier",
        "outcome",
    ]
    made = when_column("made_at", "made")

    def about(self, report: Report) -> str:
        kind = "club" if report.club else "guest" if report.subject.is_guest else "player"
        return f"{report.subject.name} ({kind})"

    def made_from(self, report: Report) -> str:
        return format_html('<a href="{0}">{0}</a>', report.page)

    @admin.display(description="reports about them")
    def earlier(self, report: Report) -> str:
        alike = Report.objects.filter(player=report.player, club=report.club)
        return f"{alike.count()}, of which {alike.filter(outcome=Report.Outcome.DISMISSED).count()} dismissed"

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Report | None = None) -> bool:
        """It lets staff use the actions. What a report says is never edited."""
        return obj is None and super().has_change_permission(request)

    def has_delete_permission(self, request: HttpRequest, obj: Report | None = None) -> bool:
        return False

    def buttons(self, request: HttpRequest, report: Report) -> dict[str, str]:
        return {} if report.closed_at else {name: name.title() for name in ("rename", "ban", "dismiss")}

    @admin.action(description="Rename the reported player or club", permissions=["change"])
    def rename(self, request: HttpRequest, queryset: QuerySet[Report]) -> HttpResponse | None:
        chosen = list(queryset[:2])
        if len(chosen) != 1:
            self.message_user(request, "Select one report to rename.", messages.ERROR)
            return None
        report, staff = chosen[0], stored_player(request)
        if report.closed_at:
            self.message_user(request, f"{report} is already {report.outcome}.", messages.WARNING)
            return None
        if not self._may(request, report, "accounts.change_player"):
            return None
        form = RenameForm(request.POST if "confirmed" in request.POST else None, report.subject, staff)
        if not form.is_valid():
            context = {"title": f"Rename {report.subject.name}", "form": form, "report": report}
            page = self.admin_site.each_context(request) | context
            return TemplateResponse(request, "moderation/rename.html", page)
        with transaction.atomic():
            reports.rename(report.subject, form.cleaned_data["name"], form.cleaned_data.get("about", ""))
            reports.close(queryset, Report.Outcome.RENAMED)
            self._log(request, report, "Renamed")
        return None

    @admin.action(description="Ban the reported players and clubs", permissions=["change"])
    @asks_first("Ban them?", BAN_WARNING, _summary)
    def ban(self, request: HttpRequest, queryset: QuerySet[Report]) -> None:
        for report in {report.subject: report for report in queryset}.values():
            if self._may(request, report, "accounts.ban_player"):
                with transaction.atomic():
                    reports.ban(report.subject)
                    self._log(request, report, "Banned")

    @admin.action(description="Dismiss the selected reports", permissions=["change"])
    @asks_first("Dismiss these reports?", "They leave the queue, and nothing else changes.", _summary)
    def dismiss(self, request: HttpRequest, queryset: QuerySet[Report]) -> None:
        for report in queryset.filter(closed_at=None):
            self.log_change(request, report, "Dismissed.")
        reports.close(queryset, Report.Outcome.DISMISSED)
        self.message_user(request, "Dismissed.", messages.SUCCESS)

    def _may(self, request: HttpRequest, report: Report, over_players: str) -> bool:
        """Whether they have the permission that this needs elsewhere in the admin. If not, say why."""
        staff = stored_player(request)
        if not (staff.has_perm(over_players) if report.player else runs_clubs(staff)):
            reason = "you lack the permission"
        elif report.player:
            reason = "it is you" if report.player == staff else why_protected(request, report.player)
        else:
            reason = ""
        if reason:
            self.message_user(request, f"{report.subject.name} was left alone: {reason}.", messages.WARNING)
        return not reason

    def _log(self, request: HttpRequest, report: Report, done: str) -> None:
        for row in (report, report.subject):
            self.log_change(request, row, f"{done}, after report {report.pk}.")
        self.message_user(request, f"{done}: {report.subject.name}.", messages.SUCCESS)


@admin.register(RefusedWord)
class RefusedWordAdmin(QuickList):
    ordering = ["skeleton"]
    search_fields = ["word"]
    search_help_text = "New names of players, clubs and events may not have these words. Existing ones stay."
