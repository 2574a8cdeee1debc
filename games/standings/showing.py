"""For any page that shows an ended match."""

from functools import lru_cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.engine.cards import pack
from games.engine.sides import partner_of
from games.models import Match, Participant
from games.standings.replay import Moves, as_list_items, frames
from games.text.cards import SUIT_NAMES

REPLAYS_KEPT = 64


def replay_context(match: Match, seats: list[Participant]) -> dict[str, object]:
    """What standings/match/replay.html needs."""
    rules = match.rules
    partners = [partner_of(rules, seat.seat) for seat in seats]
    return {
        "match": match,
        "rules": rules,
        "seats": seats,
        "hands": [
            (seat, None if at is None else seats[at]) for seat, at in zip(seats, partners, strict=True)
        ],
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
