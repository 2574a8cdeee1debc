"""Quick match. The searching page asks by POST, since asking may find a table."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from accounts.guests import player_or_guest
from games.models import Ticket
from games.rooms.access import NEW_ROOMS
from games.rooms.choosing.forms import QuickMatchForm
from games.rooms.matchmaking import quick
from games.rooms.views.home import home_page
from games.web.views import action, fresh_form_page
from games.web.visitor import visitor


@fresh_form_page
def quick_match(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        form = QuickMatchForm(request.POST)
        if not form.is_valid():
            return home_page(request, quick_form=form)
        player = player_or_guest(request)
        NEW_ROOMS.spend(player.pk)
        return redirect(_next_page(quick.ask(player, **form.cleaned_data)))
    ticket = Ticket.objects.filter(player=request.user.pk).first()
    # Going back from the table must not lead straight to it again.
    if ticket is None or (ticket.room_id and quick.is_quiet(ticket)):
        return redirect("home")
    return render(request, "rooms/quick.html", _progress(ticket))


@action
def search(request: HttpRequest) -> HttpResponse:
    player = visitor(request)
    ticket = quick.search(player) if player else None
    if ticket is None or ticket.room_id:
        return HttpResponseClientRedirect(_next_page(ticket))
    return render(request, "rooms/searching.html", _progress(ticket))


@action
def fill_with_bots(request: HttpRequest) -> HttpResponse:
    player = visitor(request)
    return redirect(_next_page(quick.search(player, with_bots=True) if player else None))


@action
def cancel(request: HttpRequest) -> HttpResponse:
    player = visitor(request)
    return redirect(_next_page(quick.cancel(player) if player else None))


@action
def pause(request: HttpRequest) -> HttpResponse:
    if player := visitor(request):
        quick.pause(player)
    return HttpResponse(status=204)


def _next_page(ticket: Ticket | None) -> str:
    if ticket is None:
        return reverse("home")
    return ticket.room.get_absolute_url() if ticket.room else reverse("quick_match")


def _progress(ticket: Ticket) -> dict[str, Any]:
    found = 1 + min(quick.queue(ticket).exclude(pk=ticket.pk).count(), ticket.size - 1)
    return {
        "ticket": ticket,
        "topic": quick.topic(ticket.preset, ticket.size),
        "found": found,
        "places": [number < found for number in range(ticket.size)],
        "bots_offered": quick.bots_offered(ticket),
    }
