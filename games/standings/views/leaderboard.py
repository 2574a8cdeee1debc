from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.models.standing import PROVISIONAL_MATCHES
from games.standings.boards import rating_board, wins_board
from games.standings.eligibility import PAIR_LIMIT
from games.web.paging import Listing
from games.web.views import page
from games.web.visitor import visitor

PAGE_SIZE = 25
TABS = {
    "board": {"wins": "Wins", "durban": "Durban rating", "classic": "Classic rating"},
    "period": {"week": "This week", "month": "This month", "all": "All time"},
    "against": {"anyone": "Counting bots too", "people": "Against people"},
}


@page
def leaderboard(request: HttpRequest) -> HttpResponse:
    listing = Listing(request, TABS, PAGE_SIZE)
    shown = listing.shown
    if shown["board"] == "wins":
        board = wins_board(shown["period"], with_bots=shown["against"] == "anyone")
    else:
        board = rating_board(shown["board"])
    rankings, player = listing.trim(board.rankings(PAGE_SIZE + 1, listing.skip)), visitor(request)
    on_page = any(ranking.player == player for ranking in rankings)
    own = board.ranking_of(player) if player and not on_page else None
    context = {
        "tabs": listing.tabs(),
        "shown": shown,
        "rated": shown["board"] != "wins",
        "rankings": rankings,
        "own": own,
        "page": listing,
        "provisional_matches": PROVISIONAL_MATCHES,
        "pair_limit": PAIR_LIMIT,
    }
    return render(request, "standings/leaderboard.html", context)
