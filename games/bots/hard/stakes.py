"""What a round's result is worth to the match."""

from collections.abc import Sequence
from math import sqrt

from games.engine import Rules

# Rough sizes, in points: a loser's score for a round, and how far one round moves a lead.
USUAL_LOSS = 20
USUAL_SWING = 45
# Coming first is most of the worth; the rest is for each player beaten.
FIRST_PLACE = 0.8


def worth(rules: Rules, round: int, scores: Sequence[int], seat: int) -> float:
    """From 0 to 1: how well the seat stands if the round ends with these scores."""
    if rules.end_by == "rounds":
        rounds_left = float(rules.end_at - round)
    else:
        room = rules.end_at - max(scores)
        rounds_left = 0.5 + room / USUAL_LOSS if room > 0 else 0.0
    all_beaten, beaten = 1.0, 0.0
    for other, score in enumerate(scores):
        if other != seat:
            lead = score - scores[seat]
            spread = sqrt(lead * lead + rounds_left * USUAL_SWING * USUAL_SWING)
            ahead = 0.5 + lead / spread / 2 if lead else 0.5
            all_beaten *= ahead
            beaten += ahead
    return FIRST_PLACE * all_beaten + (1 - FIRST_PLACE) * beaten / (len(scores) - 1)
