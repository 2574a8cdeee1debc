"""An event's pages, and what an entrant does on them."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.models import Player
from games.league.events import entries
from games.league.hall import seating_plan
from games.league.models import Event
from games.league.models.club import runs_clubs
from games.league.points import byes, seasons, standings
from games.league.views.access import acting_player, action, find_event, live_part, membership, page
from games.league.views.joining import invitation_context, way_in
from games.league.views.people import named
from games.league.views.scene import scene, with_entrants
from games.web.paging import Listing
from games.web.qr import qr_picture
from games.web.views import ViewFunction
from games.web.visitor import by_htmx, visitor

TABLES_A_PAGE = 24


@page
def event_page(request: HttpRequest, pk: int) -> HttpResponse:
    return render(request, "league/event.html", _event_context(request, find_event(request, pk)))


@page
def television(request: HttpRequest, pk: int) -> HttpResponse:
    event = find_event(request, pk)
    return render(request, "league/television.html", _television_context(request, event))


@page
def qr_code(request: HttpRequest, pk: int) -> HttpResponse:
    return qr_picture(request.build_absolute_uri(find_event(request, pk).get_absolute_url()))


@live_part
def event_live(request: HttpRequest, pk: int) -> HttpResponse:
    event = find_event(request, pk)
    if "television" in request.GET:
        context = _television_context(request, event) | {"fetched": True}
        return render(request, "league/live/on_television.html", context)
    return _live_part(request, event)


@page
def full_standings(request: HttpRequest, pk: int) -> HttpResponse:
    event = find_event(request, pk)
    lines = standings.of_event(event)
    no_result = event.entrants.filter(played=0).exclude(withdrawn=True, voided=0).filter(reached=0)
    context = {
        "event": event,
        "rows": named(lines),
        "contested": standings.contested(lines),
        "unranked": len(lines) - standings.field(lines),
        "no_result": no_result.select_related("player").order_by("pk"),
    }
    return render(request, "league/standings.html", context)


@page
def games(request: HttpRequest, pk: int) -> HttpResponse:
    event = find_event(request, pk)
    name = event.played_as.short_game_name
    numbers = {str(game): name(game) for game in range(event.seated, 0, -1)} or {"1": "Game 1"}
    listing = Listing(request, {"game": numbers}, TABLES_A_PAGE)
    tables = with_entrants(
        event.tables.filter(game=int(listing.shown["game"])).exclude(real_cards=False, match=None)
    )
    listed = listing.trim(tables[listing.window])
    context = {
        "event": event,
        "tabs": listing.tabs()["game"][::-1],
        "tables": listed,
        "byes": byes.in_game(event, int(listing.shown["game"])),
        "organises": event.club.run_by(visitor(request)),
        "page": listing,
    }
    return render(request, "league/games.html", context)


def _entrants_action(act: Callable[[Event, Player, HttpRequest], None]) -> ViewFunction:
    @action
    def view(request: HttpRequest, pk: int) -> HttpResponse:
        event = find_event(request, pk)
        act(event, acting_player(request), request)
        return _live_part(request, event) if by_htmx(request) else redirect(event)

    return view


@_entrants_action
def ready(event: Event, player: Player, request: HttpRequest) -> None:
    shown = request.POST.get("game") == str(event.seated + 1)
    entries.get_ready(event, player, event.seated + 1 if shown else 0)


@_entrants_action
def sit_out(event: Event, player: Player, request: HttpRequest) -> None:
    entries.sit_out(event, player)


@_entrants_action
def withdraw(event: Event, player: Player, request: HttpRequest) -> None:
    entries.withdraw(event, player)


def _live_part(request: HttpRequest, event: Event) -> HttpResponse:
    return render(request, "league/live/event.html", _event_context(request, event) | {"fetched": True})


def _event_context(request: HttpRequest, event: Event) -> dict[str, Any]:
    context = scene(event, visitor(request)) | _sharing(request, event)
    if event.games_to_come and not context["entrant"]:
        context |= way_in(request, event.club, event)
    return context


def _sharing(request: HttpRequest, event: Event) -> dict[str, Any]:
    club, player = event.club, visitor(request)
    address = request.build_absolute_uri(event.get_absolute_url())
    member = membership(request, club)
    organises = bool(member and member.organiser) or runs_clubs(player)
    context: dict[str, Any] = {"address": address, "organises": organises}
    if event.over:
        context["season"] = seasons.holding(club, event.day)
    elif event.takes_entries and (member or organises):
        context |= invitation_context(request, club, event)
    return context


def _television_context(request: HttpRequest, event: Event) -> dict[str, Any]:
    context = scene(event, None) | _sharing(request, event)
    context["television"] = True
    if event.in_hall and event.takes_entries:
        context["qr_code"] = reverse("event_here_qr", args=[event.pk])
    elif entries.why_not_enter(event, None):
        context["qr_code"] = ""
    else:
        # Only members see the invitation. Anyone else is looking at an open club, which needs none.
        context.setdefault("qr_code", reverse("event_qr", args=[event.pk]))
    if event.state == Event.State.PLAYING and context["hall_tables"]:
        context |= seating_plan.for_the_television(context["hall_tables"], context["byes"])
    return context
