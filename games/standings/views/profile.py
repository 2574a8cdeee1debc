from django.db.models import Exists, OuterRef, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from accounts.limits import client_address
from accounts.models import Player
from common.heavy import heavy
from games.models import Participant, Rating, Rivalry, Statistic
from games.standings.chart import rating_chart
from games.standings.history import history, summaries, write_csv
from games.web.downloads import DOWNLOADS
from games.web.paging import Listing
from games.web.refusals import explains_refusals

PAGE_SIZE = 20
RIVALS = 8
TABS = {
    "preset": {"": "All rules", "durban": "Durban", "classic": "Classic"},
    "against": {"": "Anyone", "people": "People", "bots": "Bots"},
}


@require_safe
def profile(request: HttpRequest, username: str) -> HttpResponse:
    player = _listed_player(username)
    page = Listing(request, TABS, PAGE_SIZE)
    shown = page.shown
    listed = _under_tabs(history(player, request.user.pk), shown["preset"], shown["against"])
    matches = list(listed[page.skip : page.skip + page.size + 1])
    ratings = Rating.objects.filter(player=player).order_by("-preset")
    context = {
        "player": player,
        "tabs": page.tabs(),
        "shown": shown,
        "totals": Statistic.objects.filter(
            player=player, preset=shown["preset"], opponents=shown["against"]
        ).first(),
        "ratings": [(rating, rating_chart(rating)) for rating in ratings],
        "rivals": _rivals(player, request.user.pk),
        "matches": matches[: page.size],
        "page": page,
        "more": len(matches) > page.size,
    }
    return render(request, "standings/profile.html", context)


@heavy("GET", "HEAD")
@require_safe
@explains_refusals
def history_csv(request: HttpRequest, username: str) -> HttpResponse:
    player = _listed_player(username)
    DOWNLOADS.spend(client_address(request))
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, f"{player.name} matches.csv") or ""
    write_csv(summaries(player, request.user.pk), response)
    return response


def _rivals(player: Player, viewer_id: int | None) -> list[Rivalry]:
    """A private match names its players only to them: others see public ones, and their own record."""
    rivalries = Rivalry.objects.filter(player=player).select_related("opponent")
    if viewer_id == player.pk:
        return list(rivalries.order_by("-matches", "opponent_id")[:RIVALS])
    public = rivalries.filter(public_matches__gt=0).order_by("-public_matches", "opponent_id")[:RIVALS]
    rivals = [row.in_public() for row in public if row.opponent_id != viewer_id]
    if viewer_id:
        rivals += rivalries.filter(opponent=viewer_id)
    return sorted(rivals, key=lambda row: (-row.matches, row.opponent_id))


def _under_tabs(sat: QuerySet[Participant], preset: str, against: str) -> QuerySet[Participant]:
    if preset:
        sat = sat.filter(match__options__preset=preset)
    if against:
        people = Participant.objects.filter(match=OuterRef("match"), player__isnull=False)
        company = Exists(people.exclude(pk=OuterRef("pk")))
        sat = sat.filter(company if against == Statistic.Opponents.PEOPLE else ~company)
    return sat


def _listed_player(username: str) -> Player:
    player = Player.objects.named(username)
    if player is None or not player.listed:
        raise Http404("No player has that name.")
    return player
