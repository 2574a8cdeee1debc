"""The organiser's page for a hall night, and what its buttons do."""

import time
from collections.abc import Callable
from typing import Any, NamedTuple

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from accounts.models import Player
from accounts.names import clean_full_name
from games.league.events import attendance
from games.league.formats.names import game_in_a_sentence
from games.league.hall import door, night, seating_plan, tables
from games.league.hall.views.asking import number, numbers
from games.league.membership.listing import in_name_order
from games.league.models import Event
from games.league.models.event import GAMES
from games.league.views.access import action, form_page, live_part, organised, page
from games.refusals import Refused
from games.web.forms import reporting
from games.web.views import ViewFunction


class Name(NamedTuple):
    """A line of the list that is ticked."""

    player: Player
    entered: bool
    here: bool


@page
def console(request: HttpRequest, pk: int) -> HttpResponse:
    event, by = organised(request, pk)
    if event.over or not event.in_hall:
        return redirect(event)
    return render(request, "league/hall/console.html", _context(event, by))


@live_part
def live(request: HttpRequest, pk: int) -> HttpResponse:
    event, by = organised(request, pk)
    if event.over or not event.in_hall:
        return HttpResponseClientRedirect(event.get_absolute_url())
    return render(request, "league/hall/console_live.html", _context(event, by))


@action
def ticks(request: HttpRequest, pk: int) -> HttpResponse:
    """For static/league/hall/ticks.js. A list that was read after `stored_at` shows these ticks."""
    event, by = organised(request, pk)
    try:
        door.tick(event, by, numbers(request, "here"), numbers(request, "gone"))
    except Refused as error:
        return JsonResponse({"refused": str(error)}, status=409)
    return JsonResponse({"stored_at": time.time()})


@action
def walk_in(request: HttpRequest, pk: int) -> HttpResponse:
    event, by = organised(request, pk)
    with reporting(request):
        try:
            name = clean_full_name(request.POST.get("name", ""), by)
        except ValidationError as error:
            raise Refused(error.messages[0]) from error
        if not name:
            raise Refused("Type their name.")
        messages.success(request, f"{door.walk_in(event, by, name).name} is here.")
    return redirect(reverse("event_hall", args=[pk], query={"ticking": 1}))


def _button(act: Callable[[HttpRequest, Event, Player], None]) -> ViewFunction:
    @action
    def view(request: HttpRequest, pk: int) -> HttpResponse:
        event, by = organised(request, pk)
        with reporting(request):
            act(request, event, by)
        return redirect("event_hall", pk)

    return view


@_button
def seat(request: HttpRequest, event: Event, by: Player) -> None:
    despite_owing, walkover = ("despite-owing" in request.POST), ("walkover" in request.POST)
    tables.seat(event, by, number(request, "game"), despite_owing=despite_owing, walkover=walkover)


@_button
def seat_again(request: HttpRequest, event: Event, by: Player) -> None:
    tables.seat_again(event, by, request.POST.get("shown", ""))
    messages.success(request, f"You have seated {game_in_a_sentence(event, event.seated)} again.")


@_button
def seat_latecomer(request: HttpRequest, event: Event, by: Player) -> None:
    tables.seat_latecomer(event, by, number(request, "player"), request.POST.get("shown", ""))


@_button
def add_game(request: HttpRequest, event: Event, by: Player) -> None:
    night.add_game(event, by, number(request, "games"))


@_button
def end(request: HttpRequest, event: Event, by: Player) -> None:
    night.end(event, by, number(request, "shown"))


@form_page
def swap(request: HttpRequest, pk: int) -> HttpResponse:
    event, by = organised(request, pk)
    if request.method == "POST":
        with reporting(request, "They have changed places."):
            if len(pair := numbers(request, "player")) != 2:
                raise Refused("Choose exactly two players.")
            tables.swap(event, by, pair[0], pair[1], request.POST.get("shown", ""))
            return redirect("event_hall", pk)
        return redirect("event_hall_swap", pk)
    if not (tables.may_change(event) and event.played_as.free_seating):
        return redirect("event_hall", pk)
    context = {"event": event} | seating_plan.for_a_phone(event, None)
    return render(request, "league/hall/swap.html", context | _changes(event))


def _context(event: Event, by: Player) -> dict[str, Any]:
    read_at, names = time.time(), _names(event)
    context = seating_plan.for_a_phone(event, by) | {
        "event": event,
        "read_at": f"{read_at:.3f}",
        "names": names,
        "here": sum(name.here for name in names),
        "expected": any(name.entered and not name.here for name in names),
        "may_add_game": event.set_games in GAMES[:-1],
    }
    return context | _next_seating(event) | (_changes(event) if tables.may_change(event) else {})


def _next_seating(event: Event) -> dict[str, Any]:
    played_as, owing = event.played_as, night.awaited(event).filter(game=event.seated)
    # A void table can be played again while the others finish.
    may_seat = event.games_to_come and (not owing or played_as.next_game == event.seated)
    context = {"game_owing": owing, "may_seat": may_seat, "seat_button": "league/hall/seat_button.html"}
    if played_as.free_seating or not may_seat:
        return context
    here, due = attendance.to_seat(event), played_as.due_to_play(played_as.next_game)
    return context | {
        "seat_button": "league/hall/seat_by_seeds.html",
        "to_seat": here.count(),
        "missing": event.entrants.filter(due).exclude(pk__in=here).select_related("player").order_by("pk"),
    }


def _changes(event: Event) -> dict[str, Any]:
    if not event.played_as.free_seating:
        return {"shown": tables.fingerprint(event)}
    unseated = attendance.to_seat(event).exclude(seats__table__game=event.seated).select_related("player")
    return {
        "shown": tables.fingerprint(event),
        "unseated": unseated.exclude(byes__game=event.seated),
        "free_table": tables.free_table(event),
        "may_sit_out": tables.may_sit_out(event),
    }


def _names(event: Event) -> list[Name]:
    """In alphabetical order whatever is ticked, so that no name moves under a finger."""
    entered = event.entrants.filter(withdrawn=False)
    here = dict(entered.values_list("player", "in_the_hall"))
    members = event.club.members.all()
    if event.club.of_the_site:
        # It has no limit on its members.
        members = members.filter(player__in=entered.values("player"))
    if (qualified := event.played_as.qualified(by_organiser=True)) is not None:
        members = members.filter(player__in={*qualified, *here})
    players = (member.player for member in in_name_order(members))
    return [Name(player, player.pk in here, here.get(player.pk, False)) for player in players]
