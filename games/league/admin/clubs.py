from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.db.models import Q
from django.http import HttpRequest

from common.templatetags.times import when_column
from games.league.admin.base import LeagueAdmin, LeagueForm, action, links_to, reword
from games.league.forms.clubs import zone_choices
from games.league.forms.fields import Lines
from games.league.membership import clubs, links, listing, members, undoing
from games.league.models import Club, Event, Handover, Member, Season
from games.league.models.club import NOTICE_LENGTH
from games.league.points import seasons
from games.league.sharing import link
from games.web.admin.lists import choice_filter


class ClubAdminForm(LeagueForm):
    notice = Lines(NOTICE_LENGTH, required=False, help_text="Pinned to its page.")
    time_zone = forms.ChoiceField(required=False, choices=zone_choices)


@admin.register(Club)
class ClubAdmin(LeagueAdmin):
    form = ClubAdminForm
    founded = when_column("founded_at", "founded")
    list_display = ["name", "open", "member_count", "founder", "founded"]
    list_filter = [
        choice_filter(
            "kind", {"open": Q(open=True), "private": Q(open=False), "archived": ~Q(archived_at=None)}
        )
    ]
    list_select_related = ["founder"]
    search_fields = ["name", "=slug"]
    fields = ["name", "about", "notice", "open", "time_zone", "founder", "its", "seen"]
    readonly_fields = ["founder", "its"]
    actions = [
        action("Replace the invitation", clubs.replace_invitation, "The old link will let nobody in."),
        action("Turn off the read-only link", link.turn_off, "It will show nothing."),
    ]

    def its(self, club: Club) -> str:
        return links_to([Event, Member, Handover, Season], club.slug)

    def save_model(self, request: Any, club: Club, form: Any, change: bool) -> None:
        clubs.edit(club, request.user, **{name: form.cleaned_data[name] for name in form.changed_data})


@admin.register(Member)
class MemberAdmin(LeagueAdmin):
    joined = when_column("joined_at", "joined")
    left = when_column("left_at", "left")
    list_display = ["player", "club", "organiser", "listed", "removed", "joined", "left"]
    list_display_links = None
    list_select_related = ["player", "club"]
    search_fields = ["=club__slug", "=player__username", "=player__nickname"]
    search_help_text = "The last part of a club’s address, or a player’s name, in full."
    fields = readonly_fields = ("club", "player")
    actions = [
        action("Make organiser", members.make_organiser, "They can then edit the club and run its events."),
        action("Unmake organiser", members.unmake_organiser, "They stay members."),
        action(
            "Remove from the club",
            members.remove,
            "They can’t rejoin until it is allowed. Their results stay.",
        ),
        action("Allow to rejoin", members.allow_back, "They may join again by themselves."),
        action("Cancel the personal link", links.cancel, "It will let nobody take the membership."),
        action(
            "Erase the listed name",
            listing.erase,
            "Their results stay, as a deleted player’s. It can’t be undone.",
        ),
    ]

    def save_model(self, request: HttpRequest, member: Member, form: Any, change: bool) -> None:
        """Its page has nothing to edit."""


@admin.register(Handover)
class HandoverAdmin(LeagueAdmin):
    when = when_column("at", "when")
    list_display = ["old", "new", "club", "when"]
    list_display_links = None
    list_select_related = ["old", "new", "club"]
    search_fields = ["=club__slug"]
    fields = readonly_fields = ("club", "old", "new")
    actions = [action("Undo", undoing.undo, "The membership and its results go back to the old name.")]

    def log_change(self, request: HttpRequest, row: Any, message: Any) -> LogEntry:
        """The log outlives an account, so it holds players' ids and not their names."""
        return super().log_change(
            request, row.club, f"Hand-over from {row.old_id} to {row.new_id}: {message}"
        )

    def save_model(self, request: HttpRequest, record: Handover, form: Any, change: bool) -> None:
        """Its page has nothing to edit."""


class SeasonAdminForm(LeagueForm):
    best = forms.IntegerField(label="Best events that count", required=False, min_value=1, max_value=999)


@admin.register(Season)
class SeasonAdmin(LeagueAdmin):
    form = SeasonAdminForm
    list_display = ["name", "club", "first_day", "last_day"]
    list_select_related = ["club"]
    search_fields = ["=club__slug"]
    fields = ["name", "first_day", "last_day", "best", "seen"]

    def save_model(self, request: Any, season: Season, form: Any, change: bool) -> None:
        if form.changed_data == ["name"]:
            reword(season, form.changed_data)
        else:
            seasons.edit(season, request.user, season.name, season.first_day, season.last_day, season.best)
