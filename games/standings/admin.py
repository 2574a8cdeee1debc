"""Matches are read-only. The one thing that staff can do to a finished one is void it."""

from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string

from accounts.spelling import name_key
from common.templatetags.times import when_column
from games.models import Match, Participant
from games.signals import match_to_void
from games.standings import void_match
from games.text import options as wording
from games.text.sides import line_up
from games.web.admin.asking import asks_first
from games.web.admin.lists import PRESET_FILTER, QuickList, choice_filter

STATES = {
    "live": Q(ended_at=None),
    "finished": Q(ended_at__isnull=False, aborted=False, voided=False),
    "aborted": Q(aborted=True),
    "void": Q(voided=True),
}
VOID_WARNING = (
    "They will count for no statistic, rating or board, and later ratings will be worked out again. "
    "This can’t be undone."
)


def _players(match: Match) -> str:
    names = [seat.tagged_name for seat in match.participants.all()]
    return line_up(match.rules, names) if match.partners else ", ".join(names)


def _with_players(match: Match) -> str:
    return f"{match}: {_players(match)}"


def _to_void(match: Match) -> str:
    effects = (effect for _, effect in match_to_void.send(Match, match=match) if effect)
    return ". ".join([_with_players(match), *effects])


@admin.register(Match)
class MatchAdmin(QuickList):
    list_display = ["slug", "state", "players", "played_by", "room", "started"]
    list_filter = [
        choice_filter("state", STATES),
        PRESET_FILTER,
        choice_filter("table", {"public": Q(public=True), "private": Q(public=False)}),
    ]
    list_select_related = ["room"]
    sortable_by = ["started"]
    search_fields = ["slug"]
    search_help_text = "A match's id, a room's code or a player's name, in full."
    actions = ["void"]
    started = when_column("started_at", "started")
    ended = when_column("ended_at", "ended")
    fieldsets = [
        (None, {"fields": ["slug", "state", "room", "played_by", "public", "timer", "source"]}),
        ("Times", {"fields": ["started", "ended"]}),
        ("Shuffle", {"fields": ["seed_hash", "revealed_seed"]}),
        ("Play", {"fields": ["results", "rounds", "moves"]}),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        table = Prefetch("participants", Participant.objects.select_related("player"))
        return super().get_queryset(request).prefetch_related(table)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Match], search_term: str
    ) -> tuple[QuerySet[Match], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        # A union of three index look-ups, where an OR across the joins would read every match.
        found = Participant.objects.filter(player__name_key=name_key(term)).order_by().values("match")
        others = (
            Match.objects.filter(by).values("pk") for by in (Q(slug=term.lower()), Q(room__code=term.upper()))
        )
        return queryset.filter(pk__in=found.union(*others)), False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_void_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("games.void_match")

    def get_view_on_site_url(self, obj: Match | None = None) -> str | None:
        return obj.get_absolute_url() if obj and not _secret(obj) else None

    @admin.action(description="Void selected matches", permissions=["void"])
    @asks_first("Void these matches?", VOID_WARNING, _to_void)
    def void(self, request: HttpRequest, queryset: QuerySet[Match]) -> None:
        for match in queryset:
            with transaction.atomic():
                if void_match(match):
                    self.log_change(request, match, "Voided.")
                    self.message_user(request, f"Match {match} is void.", messages.SUCCESS)
                else:
                    refusal = f"Match {match} has no result to void: it is {self.state(match)}."
                    self.message_user(request, refusal, messages.WARNING)

    def state(self, match: Match) -> str:
        if match.sequence is None:
            return "live" if match.ended_at is None else "being counted"
        return "aborted" if match.aborted else "void" if match.voided else "finished"

    def players(self, match: Match) -> str:
        return _players(match)

    @admin.display(description="rules")
    def played_by(self, match: Match) -> str:
        rules = match.rules
        changes = [f"{setting.label}: {setting.value}" for setting in wording.differences(rules)]
        return " · ".join([wording.title(rules), wording.length(rules), *changes])

    @admin.display(description="seed")
    def revealed_seed(self, match: Match) -> str:
        return "Secret until play is over." if _secret(match) else match.seed

    def results(self, match: Match) -> str:
        rows = [
            (seat.seat, seat.tagged_name, seat.score, seat.place, seat.rating_change)
            for seat in match.participants.all()
        ]
        return _table(["Seat", "Player", "Points", "Place", "Rating change"], rows)

    def rounds(self, match: Match) -> str:
        rows = [(row[0].round, *(score.points for score in row)) for row in match.score_sheet()]
        return _table(["Round", *(seat.name for seat in match.participants.all())], rows)

    def moves(self, match: Match) -> str:
        """They name only cards that the whole table saw, but under an embargo others will get those cards."""
        if match.embargoed:
            return "Secret while others can still play the same cards."
        names: dict[int | None, str] = {seat.seat: seat.name for seat in match.participants.all()}
        rows = [
            (entry.number, names.get(entry.seat), entry.kind, entry.payload, entry.actor)
            for entry in match.entries.all()
        ]
        return _table(["No.", "Seat", "Kind", "Move", "By"], rows)


def _secret(match: Match) -> bool:
    return match.ended_at is None or match.embargoed


def _table(headings: list[str], rows: list[Any]) -> str:
    return render_to_string("admin/games/match/table.html", {"headings": headings, "rows": rows})
