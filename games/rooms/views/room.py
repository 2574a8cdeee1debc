"""A room's page, and the parts of it that refresh."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import redirect, render
from django.views.decorators.cache import cache_control
from django_htmx.http import HttpResponseClientRefresh

from games import live
from games.models import Room
from games.rooms.access import find_room
from games.rooms.learning import end_lesson
from games.rooms.name_form import NameForm
from games.rooms.views.panels import Panels
from games.web.qr import qr_picture
from games.web.views import fresh_page, page
from games.web.visitor import by_htmx, visitor

LOOPBACK = ("localhost", "127.0.0.1", "[::1]")


@fresh_page
def room(request: HttpRequest, code: str) -> HttpResponse:
    found = find_room(request, code)
    if code != found.code:
        return redirect(found)
    if found.phase == "waiting" and (player := visitor(request)):
        end_lesson(found, player)
    return room_page(request, found)


def room_page(request: HttpRequest, room: Room, **extra: Any) -> HttpResponse:
    if room.phase == "closed":
        return render(request, "rooms/closed.html", {"room": room, "last_match": Panels(room).last_match})
    if room.phase == "waiting":
        context = _panel_context(request, room)
    else:
        context = {"room": room, "stage": live.stage(room, visitor(request))}
    return render(request, "rooms/room.html", {**context, **extra})


@fresh_page
def panel(request: HttpRequest, code: str, phase: str) -> HttpResponse:
    return fragment(request, find_room(request, code), phase)


def fragment(request: HttpRequest, room: Room, phase: str, **extra: Any) -> HttpResponse:
    """The panel for this phase, or nothing if the room is in another: then the socket updates the page."""
    if room.phase == "closed" and request.method == "POST":
        return HttpResponseClientRefresh()
    if room.phase != phase or phase == "playing":
        return HttpResponse(status=204)
    template = "rooms/waiting.html" if phase == "waiting" else "rooms/after.html"
    return render(request, template, {**_panel_context(request, room), **extra})


def in_place(request: HttpRequest, room: Room, phase: str, **extra: Any) -> HttpResponse:
    """Answer a form that changed nothing with the same form, its input and the reason."""
    if by_htmx(request):
        return fragment(request, room, phase, **extra)
    if room.phase == "over":
        return render(request, "rooms/between_matches.html", {**_panel_context(request, room), **extra})
    return room_page(request, room, **extra)


@page
@cache_control(private=True, max_age=24 * 60 * 60)
def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    return qr_picture(request.build_absolute_uri(find_room(request, code).get_absolute_url()))


def _panel_context(request: HttpRequest, room: Room) -> dict[str, Any]:
    panels, player = Panels(room), visitor(request)
    return {
        **(panels.after(player) if room.match else panels.waiting(player)),
        "name_form": NameForm(request),
        "link": request.build_absolute_uri(room.get_absolute_url()),
        "only_this_computer": split_domain_port(request.get_host())[0] in LOOPBACK,
    }
