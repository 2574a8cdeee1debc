"""The geometry of a season's chart: each player's points after each event."""

from collections.abc import Sequence

from games.league.models import Season, SeasonLine

WIDTH, HEIGHT = 300, 100


def race(season: Season, drawn: Sequence[SeasonLine]) -> list[str]:
    """An SVG polyline for each line. It starts at the carried points, and adjustments are a last step."""
    events = season.counted_events
    if not (events and drawn):
        return []
    adjusted = any(line.adjusted for line in drawn)
    runs = []
    for line in drawn:
        gained = {night.event_id: night.points for night in line.nights}
        so_far = [gained.get(event, 0) for event in events]
        best = (sorted(so_far[:count], reverse=True)[: season.best] for count in range(len(events) + 1))
        runs.append([line.carried + sum(points) for points in best] + [line.points] * adjusted)
    least, most = min(0, *map(min, runs)), max(map(max, runs))
    return [
        " ".join(
            f"{WIDTH * step / (len(run) - 1):.0f},{HEIGHT * (1 - (total - least) / (most - least or 1)):.1f}"
            for step, total in enumerate(run)
        )
        for run in runs
    ]
