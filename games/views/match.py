from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.utils.text import get_text_list
from django.views.decorators.http import require_safe

from games.engine import seed_hash
from games.engine.cards import SUIT_NAMES, pack
from games.models import Match
from games.rooms import wording
from games.standings.replay import steps


@require_safe
def match_page(request: HttpRequest, slug: str) -> HttpResponse:
    match = _ended_match(request, slug)
    seats = list(match.participants.select_related("player"))
    rules = match.rules
    seed_matches = seed_hash(match.seed) == match.seed_hash
    context = {
        "match": match,
        "rules": rules,
        "length": wording.length(rules),
        "differences": wording.differences(rules),
        "seats": seats,
        "winners": get_text_list([seat.name for seat in seats if seat.won], "and"),
        "rated": any(seat.rating_change is not None for seat in seats),
        "standings": sorted(seats, key=lambda seat: seat.place or 0),
        "rounds": match.score_sheet(),
        "steps": list(steps(match.record())) if seed_matches else [],
        "deck": dict.fromkeys(pack(rules.deck, rules.jokers)),
        "suits": SUIT_NAMES,
        "seed_matches": seed_matches,
    }
    return render(request, "match/page.html", context)


@require_safe
def match_record(request: HttpRequest, slug: str) -> HttpResponse:
    record = _ended_match(request, slug).record()
    return JsonResponse(record, json_dumps_params={"ensure_ascii": False})


def _ended_match(request: HttpRequest, slug: str) -> Match:
    match = get_object_or_404(Match, slug=slug)
    if match.ended_at is None:
        raise Http404("This match is still being played. It gets its page when it ends.")
    if match.embargoed and not (
        request.user.pk and match.participants.filter(player=request.user.pk).exists()
    ):
        raise PermissionDenied("This is today's daily deal. It opens to everyone when the day is over.")
    return match
