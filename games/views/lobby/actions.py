"""What people do in a room. Each works as a plain form, and through htmx."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from games import live, rooms
from games.models import Room
from games.refusals import NotAllowed, Refused
from games.rooms.forms import LevelForm
from games.rooms.locking import own_seat
from games.rooms.seating import why_not_join
from games.views.lobby.access import View, explains_refusals, find_room, known_player, visitor
from games.views.lobby.forms import NameForm
from games.views.lobby.room import fragment, room_page


def action(phase: str) -> Callable[[Callable[..., HttpResponse | None]], View]:
    """Hand the view its room. Unless it answers itself, answer with the part of the page for this phase."""

    def decorate(act: Callable[..., HttpResponse | None]) -> View:
        @require_POST
        @explains_refusals
        @wraps(act)
        def view(request: HttpRequest, code: str, **kwargs: Any) -> HttpResponse:
            room = find_room(request, code)
            if not _by_htmx(request):
                return act(request, room, **kwargs) or redirect(room)
            refusal = ""
            try:
                if response := act(request, room, **kwargs):
                    return response
            except Refused as error:
                refusal = str(error)
            room.refresh_from_db()
            if room.closed_at:
                return HttpResponseClientRefresh()
            return fragment(request, room, phase, refusal=refusal)

        return view

    return decorate


@require_POST
@explains_refusals
def join(request: HttpRequest, code: str) -> HttpResponse:
    """Always loads the page afresh: a new guest's socket must be opened with their new session."""
    room, player = find_room(request, code), visitor(request)
    if room.closed_at or (player and room.seats.filter(player=player).exists()):
        return redirect(room)
    # Checked first, so that no guest is made only to be turned away.
    if reason := why_not_join(room, player):
        raise Refused(reason)
    form = NameForm(request, bound=True, room=room)
    if not form.is_valid():
        if room.phase == "over":
            raise Refused(form.errors["nickname"][0])
        return room_page(request, room, name_form=form)
    rooms.join(room, form.save(), request.POST.get("seen", ""))
    return redirect(room)


@require_POST
@explains_refusals
def leave(request: HttpRequest, code: str) -> HttpResponse:
    room, player = find_room(request, code), visitor(request)
    # Someone with no seat, after a second tap or a removal, only wants to go home.
    if player and room.seats.filter(player=player).exists():
        rooms.leave(room, player)
    return redirect("home")


@action("waiting")
def rename(request: HttpRequest, room: Room) -> HttpResponse | None:
    own_seat(room, known_player(request))
    form = NameForm(request, bound=True, room=room)
    if not form.wanted:
        raise NotAllowed("Only a guest picks a name here.")
    if not form.is_valid():
        if _by_htmx(request):
            return fragment(request, room, "waiting", name_form=form)
        return room_page(request, room, name_form=form)
    form.save()
    live.room_changed(room.pk)
    return None


@action("waiting")
def ready(request: HttpRequest, room: Room) -> None:
    rooms.confirm(room, known_player(request), request.POST.get("seen", ""))


@action("waiting")
def start(request: HttpRequest, room: Room) -> None:
    rooms.start(room, known_player(request))


@action("waiting")
def add_bot(request: HttpRequest, room: Room) -> None:
    rooms.add_bot(room, known_player(request), _level(request))


@action("waiting")
def set_level(request: HttpRequest, room: Room, seat: int) -> None:
    rooms.set_bot_level(room, known_player(request), seat, _level(request))


@action("waiting")
def remove(request: HttpRequest, room: Room, seat: int) -> None:
    rooms.remove(room, known_player(request), seat)


@action("over")
def rematch(request: HttpRequest, room: Room) -> None:
    rooms.rematch(room, known_player(request))


@require_POST
@explains_refusals
def withdraw(request: HttpRequest, code: str) -> HttpResponse:
    """Sent by a page as it closes, so nobody reads the answer."""
    rooms.withdraw(find_room(request, code), known_player(request))
    return HttpResponse(status=204)


@action("over")
def reopen(request: HttpRequest, room: Room) -> None:
    rooms.reopen(room, known_player(request))


def _by_htmx(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers


def _level(request: HttpRequest) -> str:
    form = LevelForm(request.POST)
    if not form.is_valid():
        raise Refused(form.errors["level"][0])
    return str(form.cleaned_data["level"])
