from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.views import posted
from games.league import standings
from games.league.forms import SeasonForm
from games.league.race import race
from games.refusals import Refused
from games.views.league.access import find_season, form_page, organiser, page
from games.views.league.people import leaders_and, named
from games.views.lobby.access import visitor
from games.views.paging import Listing

PAGE_SIZE = 30
RACERS = 5


@page
def season_page(request: HttpRequest, pk: int) -> HttpResponse:
    season, player = find_season(request, pk), visitor(request)
    lines, listing = standings.of_season(season), Listing(request, {}, PAGE_SIZE)
    racers = leaders_and(player, lines, RACERS)
    drawn = {row.player.pk for row in racers}
    chart = race(lines, [line for line in lines if line.player_id in drawn], season.best)
    context = {
        "season": season,
        "club": season.club,
        "organises": season.club.run_by(player),
        "rows": named(lines[listing.skip : listing.skip + PAGE_SIZE]),
        "champions": season.trophies.select_related("player"),
        "race": chart,
        "racers": list(zip(racers, chart.lines, strict=True)),
        "page": listing,
        "more": len(lines) > listing.skip + PAGE_SIZE,
    }
    return render(request, "league/season.html", context)


@form_page
def edit(request: HttpRequest, pk: int) -> HttpResponse:
    season = find_season(request, pk)
    by = organiser(request, season.club)
    form = SeasonForm(posted(request), by, season)
    if form.is_valid():
        try:
            return redirect(form.save())
        except Refused as error:
            form.add_error(None, str(error))
    return render(request, "league/season_form.html", {"form": form, "season": season})
