"""An organiser switches a night between online and a hall, or enters members for it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.league.events import entries
from games.league.hall import night, switching
from games.league.hall.views.asking import numbers
from games.league.membership.listing import in_name_order
from games.league.views.access import form_page, organised
from games.refusals import Refused
from games.web.forms import reporting


@form_page
def switch(request: HttpRequest, pk: int) -> HttpResponse:
    event, by = organised(request, pk)
    if request.method == "POST":
        with reporting(request):
            if request.POST.get("to") == "hall":
                switching.to_hall(event, by, next(iter(numbers(request, "abandon")), None))
                return redirect("event_hall", pk)
            if request.POST.get("to") != "online":
                raise Refused("Choose online or a hall.")
            switching.to_online(event, by)
            return redirect(event)
        return redirect("event_switch", pk)
    context = {
        "event": event,
        "left_out": switching.left_out(event),
        "owing": night.awaited(event),
        "cut_off": switching.still_online(event).count() if event.running else 0,
    }
    return render(request, "league/hall/switch.html", context)


@form_page
def enter_members(request: HttpRequest, pk: int) -> HttpResponse:
    event, by = organised(request, pk)
    if event.club.of_the_site:
        raise Refused("Players enter the site’s own events themselves.")
    if request.method == "POST":
        with reporting(request, "They are entered."):
            if not (chosen := numbers(request, "player")):
                raise Refused("Tick the members to enter.")
            entries.enter_members(event, by, chosen)
            return redirect(event)
        return redirect("event_enter_members", pk)
    entered = event.entrants.filter(withdrawn=False).values("player")
    members, limit = event.club.members.exclude(player__in=entered), ""
    if (qualified := event.played_as.qualified(by_organiser=True)) is not None:
        members, limit = (
            members.filter(player__in=qualified),
            event.played_as.why_closed or event.who_may_enter,
        )
    context = {"event": event, "members": in_name_order(members), "limit": limit}
    return render(request, "league/hall/enter_members.html", context)
