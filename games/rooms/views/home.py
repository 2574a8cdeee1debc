"""The home page, and the ways into a game that start on it."""

from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from accounts.guests import player_or_guest
from games import rooms
from games.engine import DURBAN
from games.models.room import CODE_LENGTH
from games.rooms.access import NEW_ROOMS, find_room
from games.rooms.choosing.forms import PlayNowForm, QuickMatchForm
from games.rooms.choosing.house_rules import saved_rulesets
from games.rooms.matchmaking.finding import LONGEST_INVITATION, read_code
from games.rooms.views.slow import matches_context
from games.rooms.views.tables import table_list
from games.standings.history import history
from games.web.views import action, fresh_page, page
from games.web.visitor import visitor

LAST_SOLO_MATCH = "last_game"
LAST_MATCHES = 2


class CodeForm(forms.Form):
    code = forms.CharField(
        label="Room code or link",
        max_length=LONGEST_INVITATION,
        widget=forms.TextInput(
            {
                "autocomplete": "off",
                "autocapitalize": "characters",
                "spellcheck": "false",
                "placeholder": "K7M2QX",
            }
        ),
        error_messages={"required": "Type the room's code, or paste its link."},
    )

    def clean_code(self) -> str:
        code = read_code(self.cleaned_data["code"])
        if code is None:
            raise forms.ValidationError(f"A room code is {CODE_LENGTH} letters and digits, like K7M2QX.")
        return code


@fresh_page
def home(request: HttpRequest) -> HttpResponse:
    """Never cached, so that going back to it shows new forms, and Play now is not taken for a second tap."""
    return home_page(request)


def home_page(request: HttpRequest, **bound_forms: Any) -> HttpResponse:
    player = visitor(request)
    in_play = matches_context(player)
    context = {
        **in_play,
        "last_matches": history(player, player.pk)[:LAST_MATCHES]
        if player and not in_play["any_matches"]
        else [],
        "hero_cards": ("2C", "JD", "AS", "8H"),
        "hero_rules": DURBAN,
        "solo_form": _solo_form(request),
        "quick_form": QuickMatchForm(),
        "code_form": CodeForm(),
        **table_list(),
        **bound_forms,
    }
    return render(request, "rooms/home.html", context)


@action
def play_now(request: HttpRequest) -> HttpResponse:
    form = _solo_form(request, request.POST)
    if not form.is_valid():
        return home_page(request, solo_form=form)
    player = player_or_guest(request)
    NEW_ROOMS.spend(player.pk)
    if (chosen := form.chosen()) != form.initial:
        request.session[LAST_SOLO_MATCH] = chosen
    return redirect(rooms.play_now(player, form.setup.rules, form.setup.size, form.cleaned_data["level"]))


@page
def by_code(request: HttpRequest) -> HttpResponse:
    """Leads to the room. Taking a seat there is a tap of its own."""
    form = CodeForm(request.GET)
    if form.is_valid():
        code = form.cleaned_data["code"]
        try:
            return redirect(find_room(request, code))
        except Http404:
            form.add_error("code", f"There is no room {code}. Check the code with whoever sent it.")
    return home_page(request, code_form=form)


def _solo_form(request: HttpRequest, sent: QueryDict | None = None) -> PlayNowForm:
    return PlayNowForm(
        sent, last=request.session.get(LAST_SOLO_MATCH), saved=saved_rulesets(visitor(request))
    )
