"""Choosing again in a past position, for a review and for practice alike."""

from typing import Any

from django.http import HttpRequest, QueryDict

from accounts.limits import Limit, client_address
from games.engine import EngineError, parse_move
from games.engine.record import as_record
from games.models import Match
from games.reviews.moments import Moment, moments_at
from games.text.refusals import explain

# Limited because each position replays the match up to it.
POSITIONS = Limit(
    "positions", 600, 600, "You have opened a great many positions. Try again in a few minutes."
)
LONGEST_MOVE = 200


def asker(request: HttpRequest) -> object:
    """The rate limit's key: the player or, failing that, the IP address, which many phones may share."""
    return request.user.pk or client_address(request)


def moment_of(request: HttpRequest, match: Match, at: int) -> Moment | None:
    POSITIONS.spend(asker(request))
    record = as_record(match.record())
    return moments_at(record, [at])[0] if at < len(record.moves) else None


def choice(match: Match, moment: Moment, sent: QueryDict) -> dict[str, Any]:
    """For reviews/choosing.html. `card` narrows the plays on offer, and `move` is judged."""
    picked = sent.get("card", "")
    seats = list(match.participants.select_related("player"))
    names = [seat.name for seat in seats]
    context: dict[str, Any] = {
        "match": match,
        "seats": seats,
        "moment": moment,
        "picked": picked,
        "offered": moment.plays_of(picked) + [move for move in moment.moves if not move.cards],
    }
    if "move" in sent:
        try:
            context["tried"] = moment.judge(parse_move(sent.get("move", "")[:LONGEST_MOVE]), names)
            context["original"] = moment.judge(moment.played, names)
        except EngineError as error:
            context["refusal"] = explain(error)
    return context
