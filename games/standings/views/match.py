from functools import lru_cache

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from games.engine.cards import pack
from games.models import Entry, Match, Participant
from games.standings.replay import Moves, as_list_items, frames
from games.text import options as wording
from games.text.cards import SUIT_NAMES

REPLAYS_KEPT = 64


@require_safe
def match_page(request: HttpRequest, slug: str) -> HttpResponse:
    match = get_object_or_404(Match, slug=slug)
    if refusal := not_yet(request, match):
        return refusal
    seats = list(match.participants.select_related("player"))
    rules = match.rules
    context = {
        **replay_context(match, seats),
        "length": wording.length(rules),
        "differences": wording.differences(rules),
        "winners": [seat.name for seat in seats if seat.came_first],
        "unplayed": match.aborted and not match.entries.filter(kind=Entry.Kind.ABORT).exists(),
        "rated": any(seat.rating_change is not None for seat in seats),
        "standings": sorted(seats, key=lambda seat: seat.place or 0),
        "rounds": match.score_sheet(),
    }
    return render(request, "standings/match/page.html", context)


@require_safe
def match_record(request: HttpRequest, slug: str) -> HttpResponse:
    match = get_object_or_404(Match, slug=slug)
    if refusal := not_yet(request, match):
        return refusal
    return JsonResponse(match.record(), json_dumps_params={"ensure_ascii": False})


def replay_context(match: Match, seats: list[Participant]) -> dict[str, object]:
    """What standings/match/replay.html needs."""
    rules = match.rules
    return {
        "match": match,
        "rules": rules,
        "seats": seats,
        "steps": _moves(match.slug, tuple(seat.name for seat in seats)) if match.seed_matches else None,
        "deck": dict.fromkeys(pack(rules.deck, rules.jokers)),
        "suits": SUIT_NAMES,
    }


@lru_cache(REPLAYS_KEPT)
def _moves(slug: str, names: tuple[str, ...]) -> Moves:
    """Cached by the names too, since they are all that can change in an ended match."""
    record = Match.objects.get(slug=slug).record()
    return as_list_items(frames(record | {"players": list(names)}))


def not_yet(request: HttpRequest, match: Match) -> HttpResponse | None:
    """The refusal for any page that shows a match's cards, which are secret while anyone can play them."""
    if match.ended_at is None:
        return render(request, "standings/match/not_yet.html", {"live": True}, status=404)
    if match.embargoed and not match.participants.filter(player=request.user.pk or 0).exists():
        return render(request, "standings/match/not_yet.html", {"policy": match.policy}, status=403)
    return None
