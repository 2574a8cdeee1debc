"""Reading the tables. An event's follows from its entrants' totals; a season's is stored by tally.py."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from django.db.models import QuerySet

from games.league.models import Entrant, Event, EventTable, Season, SeasonLine
from games.league.points import scoring
from games.league.points.scoring import Totals


class EventLine(NamedTuple):
    """A player who has played in an event."""

    rank: int | None
    player_id: int
    totals: Totals


def of_event(event: Event) -> list[EventLine]:
    return event.played_as.standings()


def by_points(events: Sequence[Event]) -> dict[int, list[EventLine]]:
    """By each event's id. The unranked come last."""
    played = Entrant.objects.filter(event__in=events, played__gt=0).order_by("pk")
    found = defaultdict(list)
    for pk, unranked, player, *totals in played.values_list("event", "unranked", "player", *Totals._fields):
        found[pk, unranked].append((player, Totals(*totals)))
    tables, unscored = {}, with_places_alone(events)
    for event in events:
        merit = partial(_merit, event.pk not in unscored)
        in_order = scoring.ranked(found[event.pk, False], merit)
        tables[event.pk] = [EventLine(rank, *line) for rank, line in in_order]
        tables[event.pk] += [EventLine(None, *line) for line in found[event.pk, True]]
    return tables


def with_places_alone(events: Sequence[Event]) -> set[int]:
    """The ids of those in which a result has no scores, so that scores break no tie."""
    typed = EventTable.objects.filter(event__in=events, voided_by=None).exclude(entered_at=None)
    unscored = typed.exclude(match__voided=True).filter(seats__score=None)
    return set(unscored.order_by().values_list("event", flat=True))


def _merit(by_score: bool, line: tuple[int, Totals]) -> tuple[int, ...]:
    return line[1].merit(by_score)


def of_season(season: Season) -> QuerySet[SeasonLine]:
    return season.lines.order_by("position")


def field(lines: list[EventLine]) -> int:
    """How many people have played."""
    return sum(line.rank is not None for line in lines)


def contested(lines: list[EventLine]) -> bool:
    return field(lines) > 1


def winners(lines: list[EventLine]) -> set[int]:
    """Nobody wins an event that fewer than two people played, nor without points."""
    if not contested(lines):
        return set()
    return {line.player_id for line in lines if line.rank == 1 and line.totals.points > 0}
