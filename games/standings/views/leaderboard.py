from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.models import Player
from games.models.standing import PROVISIONAL_MATCHES
from games.standings.boards import rating_board, wins_board
from games.standings.eligibility import PAIR_LIMIT
from games.web.paging import Listing

PAGE_SIZE = 25
TABS = {
    "board": {"wins": "Wins", "durban": "Durban rating", "classic": "Classic rating"},
    "period": {"week": "This week", "month": "This month", "all": "All time"},
    "against": {"anyone": "Counting bots too", "people": "Against people"},
}


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    page = Listing(request, TABS, PAGE_SIZE)
    shown = page.shown
    if shown["board"] == "wins":
        board = wins_board(shown["period"], with_bots=shown["against"] == "anyone")
    else:
        board = rating_board(shown["board"])
    rankings = board.rankings(page.size + 1, page.skip)
    own = None
    if isinstance(request.user, Player) and request.user not in [
        ranking.player for ranking in rankings[: page.size]
    ]:
        own = board.ranking_of(request.user)
    context = {
        "tabs": page.tabs(),
        "shown": shown,
        "rated": shown["board"] != "wins",
        "rankings": rankings[: page.size],
        "own": own,
        "page": page,
        "more": len(rankings) > page.size,
        "provisional_matches": PROVISIONAL_MATCHES,
        "pair_limit": PAIR_LIMIT,
    }
    return render(request, "standings/leaderboard.html", context)
