"""The strip over an event's table, and the shell of its tables' page."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.recovery.notice import for_page
from games.league.events.dealing import EVENT
from games.league.views.access import find_event, page
from games.models import Room
from games.rooms.access import find_room


@page
def banner(request: HttpRequest, code: str) -> HttpResponse:
    room = find_room(request, code)
    if room.policy is not EVENT:
        raise Http404("That is not an event’s table.")
    return render(request, "league/table/banner.html", {"room": room})


@page
def shell(request: HttpRequest, pk: int) -> HttpResponse:
    event = find_event(request, pk)
    if for_page(request).code:
        # A kept page would show the recovery code again after it was put away.
        return HttpResponse(status=204)
    room = Room(code="BLANK-CODE", source=EVENT.name, timer=event.timer)
    return render(request, "league/table/shell.html", {"room": room, "event": event})
