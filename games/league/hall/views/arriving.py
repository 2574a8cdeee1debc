"""The code at the door, and a player's own "I'm here" and "I've left"."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from games.league.hall import door
from games.league.models import Event
from games.league.views.access import HIDDEN, acting_player, action, find_event, form_page, page
from games.league.views.joining import JoinForm, way_in
from games.refusals import Refused
from games.web.forms import refusals_on, reporting
from games.web.qr import qr_picture
from games.web.visitor import visitor


@form_page
def here(request: HttpRequest, pk: int) -> HttpResponse:
    """A GET only asks, since cameras and chat apps fetch links to preview them."""
    invitation, player = request.GET.get("invitation", ""), visitor(request)
    event = Event.objects.select_related("club").filter(pk=pk).first()
    if event is None or not (invitation == event.club.invitation or event.club.shown_to(player)):
        raise Http404(HIDDEN)
    context = way_in(request, event.club, event)
    if event.over or not event.in_hall:
        return _elsewhere(event, invitation)
    # Checked first, so that no guest is made only to be turned away.
    if request.method == "POST" and not context["no_entry"]:
        form = context["form"] = JoinForm(request, event.club, event, bound=True)
        if form.is_valid():
            with refusals_on(form):
                door.arrive(event, form.save(), invitation)
                return redirect(event)
    elif event.entrants.filter(player=player, withdrawn=False, in_the_hall=True).exists():
        return redirect(event)
    return render(request, "league/hall/door.html", context)


@action
def gone(request: HttpRequest, pk: int) -> HttpResponse:
    event, player = find_event(request, pk), acting_player(request)
    with reporting(request):
        if not event.entrants.filter(player=player).exists():
            raise Refused("You have not entered this event.")
        door.leave(event, player)
    return redirect(event)


@page
def qr_code(request: HttpRequest, pk: int) -> HttpResponse:
    """Only a member's code lets a newcomer into a private club."""
    club, player = find_event(request, pk).club, visitor(request)
    query = {"invitation": club.invitation} if club.member(player) or club.run_by(player) else None
    return qr_picture(request.build_absolute_uri(reverse("event_here", args=[pk], query=query)))


def _elsewhere(event: Event, invitation: str) -> HttpResponse:
    """For a code that is scanned once the night is over, or online."""
    if invitation == event.club.invitation:
        return redirect(reverse("club_invitation", args=[invitation], query={"event": event.pk}))
    return redirect(event)
