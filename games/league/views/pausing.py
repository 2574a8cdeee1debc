"""An organiser's Pause and Resume, on the event's pages and at its tables."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from games.league.events import pausing
from games.league.views.access import action, organised
from games.web.forms import reporting
from games.web.visitor import by_htmx


@action
def switch(request: HttpRequest, pk: int, paused: bool) -> HttpResponse:
    event, by = organised(request, pk)
    with reporting(request):
        (pausing.pause if paused else pausing.resume)(event, by)
    # A table stays where it is, and its strip fetches itself again.
    return (
        HttpResponse(status=204, headers={"HX-Trigger": "pause-changed"})
        if by_htmx(request)
        else redirect(event)
    )
