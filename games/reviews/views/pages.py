from collections import Counter
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django_htmx.http import HttpResponseClientRefresh

from games import coach
from games.engine.record import as_record
from games.models import Match, Participant
from games.reviews.asking import ask
from games.reviews.charts import frame_after, round_graphs
from games.reviews.moments import Judged, moments_at
from games.reviews.views.choosing import POSITIONS, asker, choice, moment_of
from games.standings.showing import not_yet, replay_context
from games.text.moves import move_name
from games.text.review import LABELS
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
    POSITIONS.spend(asker(request))
    findings: coach.Findings = match.review.findings
    seats = list(match.participants.select_related("player"))
    shown = _seat_shown(request, seats)
    context = {
        **replay_context(match, seats),
        **_seat_context(match, findings, shown.seat),
        "shown": shown,
        "own": shown.player_id is not None and shown.player_id == request.user.pk,
        "doubt": findings["doubt"],
        "table": sorted(zip(seats, findings["seats"], strict=True), key=lambda row: row[0].place or 0),
    }
    return render(request, "reviews/page.html", context)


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


def _seat_context(match: Match, findings: coach.Findings, seat: int) -> dict[str, Any]:
    figures = findings["seats"][seat]
    verdicts = {item["at"]: Judged(item) for item in findings["moves"] if item["seat"] == seat}
    labels = Counter(judged.label for judged in verdicts.values())
    moments = moments_at(as_record(match.record()), figures["moments"])
    return {
        "figures": figures,
        "labels": [(label, labels[label]) for label in LABELS],
        "moments": [(moment, verdicts[moment.at]) for moment in moments],
        "rounds_won": sum(played["winner"] == seat for played in findings["rounds"]),
        "graphs": round_graphs(findings, seat),
        "readings": [
            _reading(frame_after(point["at"], played["round"]), point["chance"], verdicts.get(point["at"]))
            for played in findings["rounds"]
            for point in played["chances"][seat]
        ],
    }


def _reading(frame: int, chance: float, judged: Judged | None) -> dict[str, Any]:
    """What the graph's script says at one of the seat's moves."""
    reading = {"frame": frame, "chance": round(100 * chance)}
    if judged is None:
        return reading
    better = f"Better: {move_name(judged.best.move)}. " if judged.slip else ""
    why = f"{better}{judged.verdict['why']}."
    marked = judged.verdict["kind"] is not None
    return {**reading, "label": judged.label, "name": LABELS[judged.label], "why": why, "marked": marked}
