"""What a round's result is worth to the match."""

from collections.abc import Sequence
from math import sqrt

from games.engine import Rules
from games.engine.sides import side_points

# Rough sizes, in points: what a losing hand holds, and how far one round moves a lead.
USUAL_LOSS = 20
USUAL_SWING = 45
# Coming first is most of the worth; the rest is for each player beaten.
FIRST_PLACE = 0.8


def usual_scores(rules: Rules, scores: Sequence[int], winner: int) -> list[int]:
    """The scores if that seat goes out, and every other hand holds the usual loss."""
    points = side_points(rules, [USUAL_LOSS] * len(scores), winner)
    return [score + gained for score, gained in zip(scores, points, strict=True)]


def worth(rules: Rules, round: int, scores: Sequence[int], seat: int) -> float:
    """From 0 to 1: how well the seat's side stands if the round ends with these scores."""
    loss, swing = USUAL_LOSS, USUAL_SWING
    if rules.partners:
        # Two sides stand as two players do, but each scores two hands.
        scores, seat, loss, swing = scores[:2], seat % 2, 2 * loss, 2 * swing
    if rules.end_by == "rounds":
        rounds_left = float(rules.end_at - round)
    else:
        room = rules.end_at - max(scores)
        rounds_left = 0.5 + room / loss if room > 0 else 0.0
    all_beaten, beaten = 1.0, 0.0
    for other, score in enumerate(scores):
        if other != seat:
            lead = score - scores[seat]
            spread = sqrt(lead * lead + rounds_left * swing * swing)
            ahead = 0.5 + lead / spread / 2 if lead else 0.5
            all_beaten *= ahead
            beaten += ahead
    return FIRST_PLACE * all_beaten + (1 - FIRST_PLACE) * beaten / (len(scores) - 1)
