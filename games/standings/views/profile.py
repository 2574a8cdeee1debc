from django.db.models import Exists, OuterRef
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.limits import client_address
from accounts.models import Player
from common.heavy import heavy
from games.models import Participant, Rating, Statistic
from games.models.match import ParticipantQuerySet
from games.standings.chart import rating_chart
from games.standings.company import partnerships, rivals
from games.standings.history import history, summaries, write_csv
from games.web.downloads import DOWNLOADS, attachment
from games.web.paging import Listing
from games.web.views import page

PAGE_SIZE = 20
TABS = {
    "preset": {"": "All rules", "durban": "Durban", "classic": "Classic"},
    "against": {"": "Anyone", "people": "People", "bots": "Bots"},
}


@page
def profile(request: HttpRequest, username: str) -> HttpResponse:
    player = _listed_player(username)
    listing = Listing(request, TABS, PAGE_SIZE)
    shown = listing.shown
    listed = _filtered(history(player, request.user.pk), shown["preset"], shown["against"])
    matches = listing.trim(listed[listing.window])
    ratings = Rating.objects.filter(player=player).order_by("-preset")
    context = {
        "player": player,
        "tabs": listing.tabs(),
        "shown": shown,
        "totals": Statistic.objects.filter(
            player=player, preset=shown["preset"], opponents=shown["against"]
        ).first(),
        "ratings": [(rating, rating_chart(rating)) for rating in ratings],
        "rivals": rivals(player, request.user.pk),
        "partnerships": partnerships(player, request.user.pk),
        "matches": matches,
        "page": listing,
    }
    return render(request, "standings/profile.html", context)


@heavy("GET", "HEAD")
@page
def history_csv(request: HttpRequest, username: str) -> HttpResponse:
    player = _listed_player(username)
    DOWNLOADS.spend(client_address(request))
    response = attachment("text/csv", f"{player.name} matches.csv")
    write_csv(summaries(player, request.user.pk), response)
    return response


def _filtered(seats: ParticipantQuerySet, preset: str, against: str) -> ParticipantQuerySet:
    """The tabs slice the statistics, which partners' matches are no part of."""
    if preset or against:
        seats = seats.without_partners()
    if preset:
        seats = seats.filter(match__options__preset=preset)
    if against:
        people = Participant.objects.filter(match=OuterRef("match"), player__isnull=False)
        company = Exists(people.exclude(pk=OuterRef("pk")))
        seats = seats.filter(company if against == Statistic.Opponents.PEOPLE else ~company)
    return seats


def _listed_player(username: str) -> Player:
    player = Player.objects.named(username)
    if player is None or not player.has_profile:
        raise Http404("No player has that name.")
    return player
