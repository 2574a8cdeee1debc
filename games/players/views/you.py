"""A player's own page. It names nobody in its address, so it can only show the visitor's own things."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.rooms.views.slow import matches_context
from games.standings.company import partnerships
from games.standings.history import history
from games.web.paging import Listing
from games.web.views import fresh_page
from games.web.visitor import visitor

PAGE_SIZE = 10


@fresh_page
def you(request: HttpRequest) -> HttpResponse:
    player = visitor(request)
    listing = Listing(request, {}, PAGE_SIZE)
    past = listing.trim(history(player, player.pk)[listing.window]) if player else []
    if not past and listing.number > 1:
        return redirect("you")
    context = {
        "player": player,
        "past_matches": past,
        "partnerships": partnerships(player, player.pk) if player and past else [],
        "page": listing,
        **matches_context(player),
    }
    return render(request, "players/you.html", context)
