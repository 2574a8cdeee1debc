from functools import partial
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from common.templatetags.times import when_column
from games.engine import STYLES
from games.league.admin.base import LeagueAdmin, LeagueForm, action, games_seated, links_to, reword
from games.league.corrections import effects
from games.league.events import entries, schedule, states
from games.league.formats import FORMATS
from games.league.forms.events import ASKED
from games.league.forms.fields import Lines, Words
from games.league.forms.plans import TIMERS
from games.league.models import Entrant, Event, EventTable
from games.league.models.event import CAP_MINUTES, GAMES, NOTE_LENGTH, PLACE_LENGTH, SEATS, USUAL_FORMAT
from games.league.points import results
from games.text import options
from games.web.admin.lists import choice_filter

STATES = {
    "to come": Q(state="scheduled"),
    "running": Q(state__in=Event.RUNNING),
    "over": Q(state__in=Event.OVER),
}


def _number(allowed: Any, **kwargs: Any) -> forms.Field:
    return forms.TypedChoiceField(choices=[(number, number) for number in allowed], coerce=int, **kwargs)


class EventAdminForm(LeagueForm):
    format = forms.ChoiceField(
        choices=[(key, f"{one.name}: {one.about}") for key, one in FORMATS.items()],
        initial=USUAL_FORMAT,
        widget=forms.RadioSelect,
    )
    top = forms.IntegerField(
        label="Number who qualify", initial=8, min_value=2, max_value=entries.MOST_ENTRANTS
    )
    game = forms.ChoiceField(
        choices=[("", "As it is"), *options.STYLE_NAMES.items()],
        required=False,
        help_text="For a length or house rules, choose View on site and then Organise.",
    )
    timer = _number(TIMERS, initial=15, label="Seconds a turn")
    games = _number(GAMES, initial=3)
    seats = _number(SEATS, initial=4, label="Most seats a table")
    cap = forms.IntegerField(
        label="Time cap in minutes", initial=20, min_value=CAP_MINUTES[0], max_value=CAP_MINUTES[-1]
    )
    place = Words(PLACE_LENGTH, required=False)
    note = Lines(NOTE_LENGTH, required=False)
    every_week = forms.BooleanField(
        required=False,
        help_text="A new event repeats weekly. For a weekly one, the change is to all its nights.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in ASKED.keys() & self.fields.keys():
            formats = " or ".join(f"a {one.name.lower()}" for one in FORMATS.values() if name in one.asks)
            self.fields[name].help_text = f"Only for {formats}."


@admin.register(Event)
class EventAdmin(LeagueAdmin):
    form = EventAdminForm
    starts = when_column("starts_at", "starts")
    list_display = ["name", "club", "starts", "state", "progress", "its"]
    list_filter = [choice_filter("state", STATES)]
    list_select_related = ["club"]
    search_fields = ["name", "=club__slug"]
    raw_id_fields = ["club"]
    fields = [
        "club",
        "name",
        "starts_at",
        "every_week",
        "format",
        "open_to",
        "top",
        "game",
        "timer",
        "games",
        "seats",
        "cap",
        "bots",
        "in_hall",
        "place",
        "note",
        "seen",
    ]
    actions = [
        action("Start now", states.start_now, "The first game is seated at once with whoever is here."),
        action(
            "Add a game",
            lambda event, by: states.add_game(event, by, event.games + 1),
            "For this night only.",
        ),
        action("Stop early", states.stop, "No more games are seated. Matches in play go on, and count."),
        action("Cancel this night", schedule.cancel, "A weekly event goes on the week after."),
        action("Cancel all nights", partial(schedule.cancel, every_night=True), "No other night follows."),
    ]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_change_permission(request)

    def get_readonly_fields(self, request: HttpRequest, event: Any = None) -> list[str]:
        return ["club"] if event else []

    def progress(self, event: Event) -> str:
        return f"{games_seated(event)}, {options.title(event.played_as.rules)}"

    def its(self, event: Event) -> str:
        return links_to([Entrant, EventTable], event.pk)

    def save_model(self, request: Any, event: Event, form: Any, change: bool) -> None:
        game, every_week = form.cleaned_data["game"], form.cleaned_data["every_week"]
        event.options = STYLES[game].options() if game else event.options or event.club.options
        # Before the start, a new place or note is an edit like any other, of which entrants may be told.
        words = {"name"} if event.state == Event.State.SCHEDULED else {"name", "place", "note"}
        if change and form.changed_data and words.issuperset(form.changed_data):
            reword(event, form.changed_data)
        elif change:
            changed = {*form.changed_data, "options"} if game else form.changed_data
            plan = {name: value for name, value in event.plan().items() if name in changed}
            starts_at = event.starts_at if "starts_at" in changed else None
            schedule.edit(event, request.user, starts_at, every_night=every_week, **plan)
        else:
            event.pk = schedule.create(
                event.club, request.user, event.starts_at, weekly=every_week, **event.plan()
            ).pk


class OfAnEvent(LeagueAdmin):
    search_fields = ["event"]
    search_help_text = "The number in an event’s address."

    def get_search_results(
        self, request: HttpRequest, rows: QuerySet[Any], term: str
    ) -> tuple[QuerySet[Any], bool]:
        if not (term := term.strip()):
            return rows, False
        return rows.filter(event__pk=int(term)) if term.isdecimal() and len(term) < 19 else rows.none(), False


@admin.register(Entrant)
class EntrantAdmin(OfAnEvent):
    list_display = ["player", "event", "points", "played", "withdrawn", "removed"]
    list_display_links = None
    list_select_related = ["player", "event"]
    fields = readonly_fields = ("event", "player")
    actions = [
        action(
            "Remove from the event",
            entries.remove,
            "A bot takes any seat that they have. Their results stay.",
        ),
        action("Allow to enter again", entries.allow_back, "They may enter again by themselves."),
    ]

    def save_model(self, request: HttpRequest, entrant: Entrant, form: Any, change: bool) -> None:
        """Its page has nothing to edit."""


def _effect(table: EventTable) -> str:
    return effects.of_restoring(table) if table.voided_by_id else effects.of_void(table)


class TableAdminForm(LeagueForm):
    warned = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["warned"] = _effect(self.instance)


@admin.register(EventTable)
class TableAdmin(OfAnEvent):
    list_display = ["__str__", "event", "match", "voided_by", "void_reason"]
    list_select_related = ["event", "match", "voided_by"]
    readonly_fields = ["event", "match", "voided_by", "effect"]
    fields = [*readonly_fields, "void_reason", "warned", "seen"]
    form = TableAdminForm

    @admin.display(description="If you change that")
    def effect(self, table: EventTable) -> str:
        return _effect(table) or "The other games stay as they are."

    def save_model(self, request: Any, table: EventTable, form: Any, change: bool) -> None:
        warned = form.cleaned_data["warned"] or None
        if not table.void_reason:
            results.restore(table, request.user, warned)
        elif "void_reason" in form.changed_data:
            results.void(table, request.user, table.void_reason, warned)
