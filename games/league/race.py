"""The geometry of a season's chart: each player's points after each event."""

from collections.abc import Sequence
from typing import NamedTuple

from games.league.standings import SeasonLine

WIDTH, HEIGHT = 300, 100


class Race(NamedTuple):
    events: int
    most: int
    lines: list[str]  # the points of an SVG polyline, for each of the players drawn


def race(everyone: Sequence[SeasonLine], drawn: Sequence[SeasonLine], best: int | None) -> Race:
    held = {night.event for line in everyone for night in line.nights}
    events = sorted(held, key=lambda event: (event.starts_at, event.pk))
    most = max((line.totals.points for line in drawn), default=0)
    lines = []
    for line in drawn:
        gained = {night.event: night.points for night in line.nights}
        so_far = [gained.get(event, 0) for event in events]
        totals = [sum(sorted(so_far[:count], reverse=True)[:best]) for count in range(len(events) + 1)]
        lines.append(
            " ".join(
                f"{WIDTH * count / len(events):.0f},{HEIGHT * (1 - total / (most or 1)):.1f}"
                for count, total in enumerate(totals)
            )
        )
    return Race(len(events), most, lines)
