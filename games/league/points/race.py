"""The geometry of a season's chart: each player's points after each event."""

from collections.abc import Sequence

from games.league.models import Season, SeasonLine

WIDTH, HEIGHT = 300, 100


def race(season: Season, drawn: Sequence[SeasonLine]) -> list[str]:
    """The points of an SVG polyline for each line."""
    events = season.counted_events or []
    most = max((line.points for line in drawn), default=0)
    polylines = []
    for line in drawn:
        gained = {night.event_id: night.points for night in line.nights}
        so_far = [gained.get(event, 0) for event in events]
        totals = [
            sum(sorted(so_far[:count], reverse=True)[: season.best]) for count in range(len(events) + 1)
        ]
        polylines.append(
            " ".join(
                f"{WIDTH * count / len(events):.0f},{HEIGHT * (1 - total / (most or 1)):.1f}"
                for count, total in enumerate(totals)
            )
        )
    return polylines
