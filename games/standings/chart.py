"""The geometry of a profile's rating chart."""

from typing import NamedTuple

from games.models import Rating, RatingStep
from games.standings.skill import NEW

MATCHES = 100
FEWEST_MATCHES = 10  # fewer show only luck
WIDTH, HEIGHT = 300, 100
LEAST_SPAN = 50


class Chart(NamedTuple):
    line: str  # the points of an SVG polyline
    matches: int
    first: int
    lowest: int
    highest: int


def rating_chart(rating: Rating) -> Chart | None:
    """The rating over its latest matches, once there are enough."""
    if rating.matches < FEWEST_MATCHES:
        return None
    steps = RatingStep.objects.filter(player=rating.player_id, preset=rating.preset).order_by("-sequence")
    values = list(steps.values_list("points", flat=True)[: MATCHES + 1])[::-1]
    if len(values) <= MATCHES:
        values.insert(0, NEW.points)
    lowest, highest = min(values), max(values)
    # A few points either way should not look like a landslide.
    span, middle = max(highest - lowest, LEAST_SPAN), (lowest + highest) / 2
    matches = len(values) - 1
    line = " ".join(
        f"{WIDTH * index / max(matches, 1):.1f},{HEIGHT * (0.5 - (value - middle) / span):.1f}"
        for index, value in enumerate(values)
    )
    return Chart(line, matches, values[0], lowest, highest)
