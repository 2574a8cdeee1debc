"""For people with several matches on the go: their list, the way to the next, and what they missed."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.models import Player
from games.live.screens.recap import Recap, recap
from games.rooms.access import find_room, known_player
from games.rooms.locking import matches_topic
from games.rooms.occupants import redraw_seats
from games.rooms.turns import own_matches
from games.web.views import action, fresh_page
from games.web.visitor import visitor


def matches_context(player: Player | None) -> dict[str, Any]:
    matches = own_matches(player) if player else []
    return {
        "any_matches": bool(matches),
        "your_turn": [match for match in matches if match.your_turn],
        "other_matches": [match for match in matches if not match.your_turn],
        "any_slow": any(match.room.time_control.slow for match in matches),
        "matches_topic": player and matches_topic(player.pk),
    }


@fresh_page
def match_list(request: HttpRequest) -> HttpResponse:
    return render(request, "rooms/own_matches.html", matches_context(visitor(request)))


@fresh_page
def strip(request: HttpRequest, code: str) -> HttpResponse:
    """The line above a slow match's table."""
    context = _missed(request, code) | matches_context(visitor(request))
    others = [match for match in context["your_turn"] if match.room != context["room"] and match.due]
    return render(request, "rooms/slow/strip.html", {**context, "next_matches": others})


@fresh_page
def missed(request: HttpRequest, code: str) -> HttpResponse:
    return render(request, "rooms/slow/missed.html", _missed(request, code))


@action
def forced_moves(request: HttpRequest) -> HttpResponse:
    player = known_player(request)
    player.forced_moves = "forced_moves" in request.POST
    player.save(update_fields=["forced_moves"])
    redraw_seats(player)
    return HttpResponse(status=204)


def _missed(request: HttpRequest, code: str) -> dict[str, Any]:
    room, player = find_room(request, code), visitor(request)
    lines, has_moved = recap(room.match, player.pk) if room.match and player else Recap()
    return {
        "room": room,
        "missed": lines,
        "heading": "Since your last move" if has_moved else "So far",
        "seated": player and room.seats.filter(player=player).exists(),
    }
