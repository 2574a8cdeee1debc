from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render

from games.engine.sides import sides_tied
from games.models import Entry, Match
from games.standings.showing import not_yet, replay_context
from games.standings.sides import sides_of
from games.text import options as wording
from games.text.sides import line_up
from games.web.views import page


@page
def match_page(request: HttpRequest, slug: str) -> HttpResponse:
    match = get_object_or_404(Match, slug=slug)
    if refusal := not_yet(request, match):
        return refusal
    seats = list(match.participants.select_related("player"))
    rules, sides = match.rules, sides_of(match, seats)
    context = {
        **replay_context(match, seats),
        "line_up": line_up(rules, [seat.name for seat in seats]),
        "length": wording.length(rules),
        "differences": wording.differences(rules),
        "winners": [seat.name for seat in seats if seat.came_first],
        "sides_tied": sides_tied(rules, [seat.place for seat in seats]),
        "unplayed": match.aborted and not match.entries.filter(kind=Entry.Kind.ABORT).exists(),
        "rated": any(seat.rating_change is not None for seat in seats),
        "standings": sorted(seats, key=lambda seat: seat.place or 0),
        "sides": sides,
        "sides_by_result": sorted(sides, key=lambda side: not side.came_first),
        "rounds": list(zip(*(side.scores for side in sides), strict=True)),
    }
    return render(request, "standings/match/page.html", context)


@page
def match_record(request: HttpRequest, slug: str) -> HttpResponse:
    match = get_object_or_404(Match, slug=slug)
    if refusal := not_yet(request, match):
        return refusal
    return JsonResponse(match.record(), json_dumps_params={"ensure_ascii": False})
