import json
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django_htmx.http import HttpResponseClientRefresh

from games.models import Match, Participant
from games.reviews.asking import ask
from games.reviews.seat_findings import SeatFindings
from games.reviews.views.choosing import POSITIONS, asker, choice, moment_of
from games.standings.showing import not_yet, replay_context
from games.text.sides import line_up
from games.web.views import fresh_page
from games.web.visitor import by_htmx


@fresh_page
def review(request: HttpRequest, slug: str) -> HttpResponse:
    match = _match(slug)
    if refusal := not_yet(request, match):
        return refusal
    ready = ask(match, asker(request))
    if by_htmx(request):
        return HttpResponseClientRefresh() if ready else HttpResponse(status=204)
    if not ready:
        return render(request, "reviews/waiting.html", {"match": match})
    found, context = _opened(request, match)
    table = zip(found.seats, found.findings["seats"], strict=True)
    context |= {
        "line_up": line_up(match.rules, [seat.name for seat in found.seats]),
        "lesson": found.moments(found.ranked_moments[:1]),
        "more": len(found.ranked_moments[1:]),
        "table": sorted(table, key=lambda row: row[0].place or 0),
    }
    return render(request, "reviews/page.html", context)


@fresh_page
def folded(request: HttpRequest, slug: str, part: str) -> HttpResponse:
    """A part of the review that is fetched only when it is opened."""
    match = _match(slug)
    if refusal := not_yet(request, match):
        return refusal
    if not by_htmx(request):
        return redirect("review", slug)
    if not ask(match, asker(request)):
        # The coach has changed since the page was opened.
        return HttpResponseClientRefresh()
    found, context = _opened(request, match)
    if part == "moments":
        context["moments"] = found.moments(found.ranked_moments[1:])
    else:
        context |= replay_context(match, found.seats)
        context |= {"graphs": found.graphs, "readings": json.dumps(found.readings)}
    return render(request, f"reviews/{part}.html", context)


@fresh_page
def try_again(request: HttpRequest, slug: str, at: int) -> HttpResponse:
    match = _match(slug)
    if refusal := not_yet(request, match):
        return refusal
    moment = moment_of(request, match, at)
    if moment is None or len(moment.moves) < 2:
        raise Http404("There was no choice to make at that move.")
    template = "reviews/trying.html" if by_htmx(request) else "reviews/try_again.html"
    return render(request, template, choice(match, moment, request.GET))


def _match(slug: str) -> Match:
    match = get_object_or_404(Match, slug=slug)
    if not match.seed_matches:
        raise Http404("This match cannot be replayed.")
    return match


def _seat_shown(request: HttpRequest, seats: list[Participant]) -> Participant:
    """The one asked for, or else the reader's, or else the first person's."""
    asked = [seat for seat in seats if str(seat.seat) == request.GET.get("seat")]
    people = [seat for seat in seats if seat.player_id]
    own = [seat for seat in people if seat.player_id == request.user.pk]
    return (asked or own or people or seats)[0]


def _opened(request: HttpRequest, match: Match) -> tuple[SeatFindings, dict[str, Any]]:
    """The seat to show, and what every part of its review needs. Raises TooOften."""
    POSITIONS.spend(asker(request))
    seats = list(match.participants.select_related("player"))
    shown = _seat_shown(request, seats)
    found = SeatFindings(match, seats, shown.seat)
    own = shown.player_id is not None and shown.player_id == request.user.pk
    return found, {"match": match, "seats": seats, "shown": shown, "own": own, "found": found}
