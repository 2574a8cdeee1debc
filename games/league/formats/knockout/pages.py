"""The whole bracket's page, and a season's "Hold a final"."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.league.formats.knockout import finals
from games.league.formats.knockout.format import Knockout
from games.league.views.access import action, find_event, find_season, organiser, page
from games.web.forms import reporting


@page
def whole_bracket(request: HttpRequest, pk: int) -> HttpResponse:
    event = find_event(request, pk)
    if not isinstance(played_as := event.played_as, Knockout):
        return redirect(event)
    return render(request, "league/knockout/whole.html", {"event": event, "played_as": played_as})


@action
def hold_a_final(request: HttpRequest, pk: int) -> HttpResponse:
    season = find_season(request, pk)
    by = organiser(request, season.club)
    with reporting(request):
        final, made = finals.hold(season, by)
        if not made:
            messages.info(request, "This season has its final already.")
            return redirect(final)
        finalists = final.entrants.values("player")
        messages.success(request, f"The top {finalists.count()} are entered and told. You can still edit it.")
        if not final.in_hall and season.club.members.filter(listed=True, player__in=finalists).exists():
            messages.warning(request, "Some are listed by name, with no phone, so online they would be out.")
        return redirect(final)
    return redirect(season)
