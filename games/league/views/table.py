"""The strip over an event's table."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from games.league.events.dealing import EVENT
from games.league.views.access import page
from games.rooms.access import find_room


@page
def banner(request: HttpRequest, code: str) -> HttpResponse:
    room = find_room(request, code)
    if room.policy is not EVENT:
        raise Http404("That is not an event’s table.")
    return render(request, "league/table/banner.html", {"room": room})
