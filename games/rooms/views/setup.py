"""The room form: for a new room, and for the settings of one that is waiting."""

import contextlib
from dataclasses import replace

from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.limits import TooOften
from games import rooms
from games.engine import BadRules
from games.models import Room
from games.refusals import NotAllowed, Refused
from games.rooms import Setup
from games.rooms.access import NEW_ROOMS, find_room, known_player
from games.rooms.choosing.forms import SetupForm
from games.rooms.choosing.house_rules import SaveAsForm, saved_rulesets
from games.rooms.choosing.setup import FRIENDS_TIMER, BadSetup
from games.rooms.locking import own_seat
from games.rooms.name_form import NameForm
from games.rooms.ownership import has_claim
from games.web.views import form_page
from games.web.visitor import visitor

LAST_SETUP = "last_setup"


@form_page
def new_room(request: HttpRequest) -> HttpResponse:
    posted = request.method == "POST"
    sent = request.POST if posted else None
    saved, start_from = saved_rulesets(visitor(request)), _last_setup(request)
    if asked_for := saved.get(request.GET.get("game", "")):
        start_from = replace(start_from, rules=replace(asked_for.rules, partners=start_from.rules.partners))
    form = SetupForm(sent, start_from=start_from, saved=saved)
    save_form = SaveAsForm(visitor(request), sent)
    name_form = NameForm(request, bound=posted)
    status = 200
    if form.is_valid() and save_form.is_valid() and name_form.is_valid():
        try:
            player = name_form.save()
            NEW_ROOMS.spend(player.pk)
            save_form.save(player, form.rules)
            room = rooms.create(player, form.setup)
        except (Refused, TooOften) as error:
            form.add_error(None, str(error))
            status = 429
        else:
            request.session[LAST_SETUP] = form.setup.columns()
            return redirect(room)
    context = {"form": form, "name_form": name_form, "save_form": save_form}
    return render(request, "rooms/setup.html", context, status=status)


@form_page
def room_settings(request: HttpRequest, code: str) -> HttpResponse:
    room, player = find_room(request, code), known_player(request)
    posted = request.method == "POST"
    if not has_claim(room, own_seat(room, player)):
        raise NotAllowed("Only the room's owner can change its settings.")
    if room.phase != "waiting" and not posted:
        return redirect(room)
    sent = request.POST if posted else None
    opened_with, now = _opened_with(request, room), Setup.of(room)
    form = SetupForm(sent, start_from=opened_with, saved=saved_rulesets(player))
    save_form = SaveAsForm(player, sent)
    if form.is_valid() and save_form.is_valid():
        try:
            save_form.save(player, form.rules)
            rooms.change_settings(room, player, now.with_changes(opened_with, form.setup), now.fingerprint)
        except (BadSetup, BadRules) as error:
            form.blame(error)
            if opened_with != now:
                form.add_error(
                    None, "That clashes with a change made since you opened this. Cancel to see it."
                )
        except Refused as error:
            form.add_error(None, str(error))
        else:
            request.session[LAST_SETUP] = form.setup.columns()
            return redirect(room)
    signed = signing.dumps(opened_with.columns(), salt=room.code, compress=True)
    context = {"form": form, "room": room, "save_form": save_form, "opened_with": signed}
    return render(request, "rooms/setup.html", context)


def _opened_with(request: HttpRequest, room: Room) -> Setup:
    """The settings when the form was first shown, so that it changes only what the owner changed."""
    with contextlib.suppress(signing.BadSignature):
        return Setup.from_columns(signing.loads(request.POST.get("opened_with", ""), salt=room.code))
    return Setup.of(room)


def _last_setup(request: HttpRequest) -> Setup:
    """The last rules and table. It is public only if the visitor came to open a public one."""
    stored = request.session.get(LAST_SETUP)
    last = Setup.from_columns(stored) if stored else Setup(timer=FRIENDS_TIMER)
    if "public" in request.GET:
        return replace(last, public=True, timer=last.timer if stored and last.timer else Setup.timer)
    return replace(last, public=False)
