"""The network's chance of winning a round, corrected for the kind of table. tools/tune fits the curves."""

import json
from functools import cache, lru_cache
from pathlib import Path

from games.bots.hard.network import ONE, Estimate, share
from games.engine import Rules, View

CALIBRATION = Path(__file__).with_name("calibration.json")
# A curve says how much to add to the network's log-odds at each of these. It is straight between them.
KNOTS = (-3.0, -1.5, 0.0, 1.5, 3.0)


def chance(view: View, estimate: Estimate) -> float:
    """From 0 to 1: that the seat, or its partner, wins the round among players as good as the hard bot."""
    curve = _curve(view.rules, len(view.counts))
    if not curve:
        return share(estimate.chance)
    place = (min(max(estimate.chance / ONE**2, KNOTS[0]), KNOTS[-1]) - KNOTS[0]) / (KNOTS[1] - KNOTS[0])
    below = min(int(place), len(KNOTS) - 2)
    shift = curve[below] + (place - below) * (curve[below + 1] - curve[below])
    return share(estimate.chance + round(shift * ONE**2))


def kind_of_table(rules: Rules, players: int) -> str:
    seating = "partners" if rules.partners else f"{players} seats"
    length = "one round" if (rules.end_by, rules.end_at) == ("rounds", 1) else "longer"
    return f"{'house rules' if rules.changes() else rules.preset}, {seating}, {length}"


@lru_cache(maxsize=256)
def _curve(rules: Rules, players: int) -> list[float] | None:
    return _curves().get(kind_of_table(rules, players))


@cache
def _curves() -> dict[str, list[float]]:
    return dict(json.loads(CALIBRATION.read_bytes()))
