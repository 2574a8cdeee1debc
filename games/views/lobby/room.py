"""A room's page, and the parts of it that refresh."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import redirect, render
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from games import live
from games.bots import LEVELS
from games.models import Match, Room
from games.rooms import Setup
from games.rooms.seating import why_not_join
from games.rooms.starting import left_out, may_reopen, why_not_start
from games.rooms.tally import tally
from games.standings import rating_note
from games.text import options as wording
from games.views.lobby.access import by_htmx, explains_refusals, find_room, visitor
from games.views.lobby.forms import NameForm
from games.views.qr import qr_picture

LOOPBACK = ("localhost", "127.0.0.1", "[::1]")


@require_safe
@never_cache
@explains_refusals
def room(request: HttpRequest, code: str) -> HttpResponse:
    found = find_room(request, code)
    return room_page(request, found) if code == found.code else redirect(found)


def room_page(request: HttpRequest, room: Room, **extra: Any) -> HttpResponse:
    if room.phase == "closed":
        return render(request, "lobby/closed.html", {"room": room, "last_match": _last_match(room)})
    if room.phase == "waiting":
        context = _waiting_context(request, room)
    else:
        context = {"room": room, "stage": live.stage(room, visitor(request))}
    return render(request, "lobby/room.html", {**context, **extra})


@require_safe
@never_cache
@explains_refusals
def waiting(request: HttpRequest, code: str) -> HttpResponse:
    return fragment(request, find_room(request, code), "waiting")


@require_safe
@never_cache
@explains_refusals
def after(request: HttpRequest, code: str) -> HttpResponse:
    return fragment(request, find_room(request, code), "over")


def fragment(request: HttpRequest, room: Room, phase: str, **extra: Any) -> HttpResponse:
    """The lobby's part of the page in this phase. If the room has moved on, the socket brings the rest."""
    if room.phase == "closed" and request.method == "POST":
        return HttpResponseClientRefresh()
    if room.phase != phase or phase == "playing":
        return HttpResponse(status=204)
    if phase == "waiting":
        return render(request, "lobby/waiting.html", {**_waiting_context(request, room), **extra})
    return render(request, "lobby/after.html", {**_after_context(request, room), **extra})


def in_place(request: HttpRequest, room: Room, phase: str, **extra: Any) -> HttpResponse:
    """Answer a form that changed nothing with the same form, its input and the reason."""
    if by_htmx(request):
        return fragment(request, room, phase, **extra)
    if room.phase == "over":
        return render(request, "lobby/between_matches.html", {**_after_context(request, room), **extra})
    return room_page(request, room, **extra)


@require_safe
@cache_control(private=True, max_age=24 * 60 * 60)
@explains_refusals
def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    return qr_picture(request.build_absolute_uri(find_room(request, code).get_absolute_url()))


def _last_match(room: Room) -> Match | None:
    return room.matches.exclude(ended_at=None).order_by("pk").last()


def _seating(request: HttpRequest, room: Room) -> dict[str, Any]:
    player = visitor(request)
    seats = list(room.seats.select_related("player"))
    mine = next((seat for seat in seats if player and seat.player_id == player.pk), None)
    return {
        "room": room,
        "setup": Setup.of(room),
        "seats": seats,
        "my_seat": mine,
        "no_entry": "" if mine else why_not_join(room, player),
    }


def _waiting_context(request: HttpRequest, room: Room) -> dict[str, Any]:
    context = _seating(request, room)
    seats, mine = context["seats"], context["my_seat"]
    last_match = _last_match(room)
    return {
        **context,
        "is_owner": mine is not None and mine.player_id == room.owner_id,
        "owner_seat": next(
            (seat for seat in seats if room.owner_id and seat.player_id == room.owner_id), None
        ),
        "dealt_in": len(seats) - len(left_out(room, seats)),
        "free_seats": room.size - len(seats),
        "not_yet": why_not_start(room, seats),
        "left_out": left_out(room, seats),
        "away": [seat for seat in seats if seat.away and seat != mine],
        "has_company": sum(seat.player_id is not None for seat in seats) > 1,
        "changed": wording.state(room.rules, context["setup"].values(), room.changed),
        "rating_note": rating_note(room),
        "link": request.build_absolute_uri(room.get_absolute_url()),
        "only_this_computer": split_domain_port(request.get_host())[0] in LOOPBACK,
        "levels": LEVELS,
        "name_form": NameForm(request),
        "last_match": last_match,
        "tally": tally(room, seats) if last_match else (),
    }


def _after_context(request: HttpRequest, room: Room) -> dict[str, Any]:
    context = _seating(request, room)
    seats, mine = context["seats"], context["my_seat"]
    return {
        **context,
        "tally": tally(room, seats),
        "name_form": NameForm(request),
        "undecided": [seat for seat in seats if not seat.ready and seat != mine],
        "keen": [seat for seat in seats if seat.ready and seat.player_id and seat != mine],
        "may_reopen": mine is not None and may_reopen(room, seats, mine.player),
    }
