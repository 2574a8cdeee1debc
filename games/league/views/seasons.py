from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.views import posted
from games.league.forms.seasons import SeasonForm
from games.league.models import Event, Season
from games.league.points import seasons, standings
from games.league.points.race import race
from games.league.views.access import find_club, find_season, form_page, organiser, page
from games.league.views.people import season_leaders_and
from games.web.forms import refusals_on
from games.web.paging import Listing
from games.web.visitor import visitor

PAGE_SIZE = 30
RACERS = 5
KEPT = "They keep their results and trophies, and count for any season whose dates hold them."


@page
def season_page(request: HttpRequest, pk: int) -> HttpResponse:
    season, player = find_season(request, pk), visitor(request)
    listing, racers = Listing(request, {}, PAGE_SIZE), list(season_leaders_and(player, season, RACERS))
    onwards = standings.of_season(season).filter(position__gte=listing.skip).select_related("player")
    lines = listing.trim(onwards[: PAGE_SIZE + 1])
    context = {
        "season": season,
        "club": season.club,
        "organises": season.club.run_by(player),
        "lines": lines,
        "links": _links(season),
        "champions": season.trophies.select_related("player"),
        "racers": list(zip(racers, race(season, racers), strict=False)),  # none before its first event
        "carried": season.lines.exclude(carried=0).exists(),
        "adjusted": any(line.adjusted for line in racers),
        "page": listing,
    }
    return render(request, "league/season.html", context)


@form_page
def add_past(request: HttpRequest, slug: str) -> HttpResponse:
    club = find_club(request, slug)
    by = organiser(request, club)
    form = SeasonForm(posted(request), by, seasons.last_year(club))
    if form.is_valid():
        with refusals_on(form):
            name, first, last = (form.cleaned_data[field] for field in ("name", "first_day", "last_day"))
            return redirect(seasons.add_past(club, by, name, first, last))
    return render(request, "league/season_form.html", {"form": form, "season": form.season})


@form_page
def edit(request: HttpRequest, pk: int) -> HttpResponse:
    season = find_season(request, pk)
    by = organiser(request, season.club)
    form = SeasonForm(posted(request), by, season)
    if form.is_valid():
        held = set(season.counted_events or ())
        with refusals_on(form):
            form.save()
            if left_out := len(held.difference(season.counted_events or ())):
                messages.warning(request, f"Events played outside the new dates: {left_out}. {KEPT}")
            return redirect(season)
    return render(request, "league/season_form.html", {"form": form, "season": season})


def _links(season: Season) -> dict[int, tuple[str, str]]:
    """Each event's address and day, worked out once for all the lines."""
    days = Event.objects.filter(pk__in=season.counted_events or ()).values_list("pk", "day")
    return {pk: (reverse("event", args=[pk]), f"{day.day} {day:%b}") for pk, day in days}
