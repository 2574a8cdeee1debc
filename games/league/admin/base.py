"""Staff change the league through the same functions as its organisers."""

from collections.abc import Callable, Collection, Iterable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.models import LogEntry
from django.db import models as columns
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import dateformat
from django.utils.html import format_html_join

from games.league.events import updates
from games.league.locking import changing
from games.league.membership.names import clean_words
from games.league.models import Entrant, Event, Member, Season
from games.league.models.club import runs_clubs
from games.league.typed import DayField, MomentField
from games.refusals import Refused
from games.web.admin.asking import SeenForm, asks_first
from games.web.admin.lists import QuickList


class LeagueForm(SeenForm, forms.ModelForm[Any]):
    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        for name in {"name", "about", "void_reason"} & values.keys():
            field = self.fields[name]
            try:
                values[name] = field.clean(clean_words(values[name], getattr(field, "max_length", 0)))
            except forms.ValidationError as error:
                self.add_error(name, error)
        return values


class LeagueAdmin(QuickList):
    form: type[LeagueForm] = LeagueForm
    formfield_overrides = {
        columns.DateField: {"form_class": DayField},
        columns.DateTimeField: {"form_class": MomentField},
    }

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: Any, obj: Any = None) -> bool:
        return runs_clubs(request.user)

    def has_view_permission(self, request: Any, obj: Any = None) -> bool:
        return runs_clubs(request.user)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def log_change(self, request: HttpRequest, row: Any, message: Any) -> LogEntry:
        """The log outlives an account, so it holds a player's id and not their name."""
        if isinstance(row, Member | Entrant):
            place = row.club if isinstance(row, Member) else row.event
            return super().log_change(request, place, f"Player {row.player_id}: {message or 'Saved.'}")
        return super().log_change(request, row, message)

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().changeform_view(request, *args, **kwargs)
        except Refused as error:
            self.message_user(request, f"Not saved. {error}", messages.ERROR)
            return redirect(request.get_full_path())


def action(name: str, act: Callable[[Any, Any], None], warning: str) -> Any:
    """An admin action that asks first, and then calls `act(row, by)` for each row."""

    def run(model_admin: LeagueAdmin, request: HttpRequest, rows: QuerySet[Any]) -> None:
        for row in rows:
            try:
                act(row, request.user)
            except Refused as error:
                model_admin.message_user(request, f"{row}: {error}", messages.WARNING)
            else:
                model_admin.log_change(request, row, f"{name}.")
                model_admin.message_user(request, f"{name}: done for {row}.", messages.SUCCESS)

    run.__name__ = name.lower().replace(" ", "_")
    return admin.action(description=name, permissions=["change"])(
        asks_first(f"{name}?", warning, _describe)(run)
    )


def _describe(row: Model) -> str:
    """An action is refused if this has changed since it asked."""
    if not isinstance(row, Event):
        return str(row)
    start = dateformat.format(row.starts_at.astimezone(row.club.zone), "j F Y, H:i T")
    return f"{row}, {start}: {games_seated(row)} seated"


def games_seated(event: Event) -> str:
    games = event.set_games
    return f"{event.seated} of {games} games" if games else f"{event.seated} games"


def reword(contest: Event | Season, fields: Collection[str]) -> None:
    """Store only these words, which staff can change at any time: rude ones must not outlast their night."""
    with changing(contest.club):
        contest.save(update_fields=fields)
        if isinstance(contest, Event):
            contest.refresh_from_db()
            if "place" in fields:
                # Its notice of a move quotes the place before.
                contest.was.pop("place", None)
            contest.revise()
            updates.store(contest)


def links_to(models: Iterable[type[Model]], query: object) -> str:
    """To the lists of these models, searched for one club or event."""
    options = (model._meta for model in models)
    lists = (
        (reverse(f"admin:league_{one.model_name}_changelist"), query, one.verbose_name_plural)
        for one in options
    )
    return format_html_join(" · ", '<a href="{}?q={}">{}</a>', lists)
