"""Reading the tables of an event and of a season. Both follow from the entrants' totals."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from games.league import scoring
from games.league.models import Entrant, Event, Season
from games.league.scoring import SeasonTotals, Totals


class EventLine(NamedTuple):
    """A player who has played in an event."""

    rank: int | None
    player_id: int
    totals: Totals


class Night(NamedTuple):
    """What one event gave one player."""

    event: Event
    rank: int
    points: int
    won: bool
    counts: bool = True


class SeasonLine(NamedTuple):
    rank: int
    player_id: int
    totals: SeasonTotals
    nights: list[Night]


def of_event(event: Event) -> list[EventLine]:
    return _lines([event]).get(event.pk, [])


def winners(lines: list[EventLine]) -> set[int]:
    """Nobody wins an event that fewer than two people played, nor without points."""
    if not contested(lines):
        return set()
    return {line.player_id for line in lines if line.rank == 1 and line.totals.points}


def of_season(season: Season) -> list[SeasonLine]:
    events = list(season.events.filter(state=Event.State.FINISHED).order_by("starts_at", "pk"))
    nights = defaultdict(list)
    standings = _lines(events)
    for event in events:
        lines = standings.get(event.pk, [])
        won = winners(lines)
        for rank, player_id, totals in lines if contested(lines) else ():
            if rank:
                points = scoring.season_points(totals, event.seated)
                nights[player_id].append(Night(event, rank, points, player_id in won))
    unranked = [_season_line(player_id, own, season.best) for player_id, own in sorted(nights.items())]
    return [line._replace(rank=rank) for rank, line in scoring.ranked(unranked, lambda line: line.totals)]


def _season_line(player_id: int, nights: list[Night], most: int | None) -> SeasonLine:
    counting = scoring.best([night.points for night in nights], most)
    nights = [night._replace(counts=index in counting) for index, night in enumerate(nights)]
    points = sum(night.points for night in nights if night.counts)
    return SeasonLine(
        0, player_id, SeasonTotals(points, sum(night.won for night in nights), len(nights)), nights
    )


def contested(lines: list[EventLine]) -> bool:
    """Whether at least two people have played. The unranked come last, so the second line tells."""
    return len(lines) > 1 and lines[1].rank is not None


def _lines(events: Iterable[Event]) -> dict[int, list[EventLine]]:
    played = Entrant.objects.filter(event__in=events, played__gt=0).order_by("event", "pk")
    standings = {}
    for event_id, rows in groupby(played.values_list("event", "unranked", "player", *Totals._fields), _first):
        lines: dict[bool, list[EventLine]] = {False: [], True: []}
        for _, unranked, player_id, *totals in rows:
            lines[unranked].append(EventLine(None, player_id, Totals(*totals)))
        in_order = scoring.ranked(lines[False], lambda line: line.totals.merit)
        standings[event_id] = [line._replace(rank=rank) for rank, line in in_order] + lines[True]
    return standings


def _first(row: tuple[int, ...]) -> int:
    return row[0]
