"""Points, standings and season points. Pure."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

from games.engine.scoring import places

Item = TypeVar("Item")

MOST_POINTS = 12
# The highest penalty score that can be typed or brought in.
MOST_SCORE = 9999


class Finish(NamedTuple):
    """One player's part of a table's result."""

    place: int
    score: int | None


class GameResult(NamedTuple):
    """How a table that counts went for one player."""

    place: int
    score: int
    points: int


class Totals(NamedTuple):
    """A player's line in an event."""

    points: int = 0
    wins: int = 0
    played: int = 0
    score: int = 0
    voided: int = 0  # their games that were voided or aborted

    def merit(self, by_score: bool) -> tuple[int, ...]:
        """`by_score` is false in an event where some table gave only its places."""
        return self.points, self.wins, self.played, -self.score if by_score else 0


class SeasonTotals(NamedTuple):
    points: int
    won: int
    played: int


class Night(NamedTuple):
    """What one event gave one player for the season."""

    event_id: int
    rank: int
    points: int
    won: bool
    counts: bool = True


def by_scores(scores: Sequence[int]) -> list[Finish]:
    return list(map(Finish, places(scores), scores))


def by_places(order: Sequence[int], scores: Sequence[int | None] = ()) -> list[Finish]:
    """Only the order matters, so 1, 1, 2 becomes 1, 1, 3."""
    return list(map(Finish, places(order), scores or [None] * len(order)))


def table_points(place: int, at_the_table: Sequence[int]) -> int:
    """What a place is worth, given every seat's place: this one's and the bots' too."""
    beaten = sum(other > place for other in at_the_table)
    tied = at_the_table.count(place) - 1
    return MOST_POINTS * (2 * beaten + tied) // (2 * (len(at_the_table) - 1))


def totals(finishes: Sequence[GameResult], voided: int = 0, adjusted: int = 0) -> Totals:
    return Totals(
        points=sum(finish.points for finish in finishes) + adjusted,
        wins=sum(finish.place == 1 and finish.points > 0 for finish in finishes),
        played=len(finishes),
        score=sum(finish.score for finish in finishes),
        voided=voided,
    )


def ranked(items: Iterable[Item], merit: Callable[[Item], tuple[int, ...]]) -> list[tuple[int, Item]]:
    """The best first, each with its rank. Equals share a rank and keep the order given."""
    ranks: dict[tuple[int, ...], int] = {}
    in_order = sorted(items, key=merit, reverse=True)
    return [(ranks.setdefault(merit(item), position), item) for position, item in enumerate(in_order, 1)]


def season_points(line: Totals, games_seated: int) -> int:
    """Ten times the mean of the points of someone who played, rounded half up."""
    games = games_seated - line.voided
    # An adjustment can take the points outside what play can give.
    return min(max((20 * line.points + games) // (2 * games), 0), 10 * MOST_POINTS)


def best(points: Sequence[int], most: int | None) -> set[int]:
    """The indexes of the events that count. Between equals, the earlier does."""
    return set(sorted(range(len(points)), key=lambda index: -points[index])[:most])


def mark_best(nights: Sequence[Night], most: int | None) -> list[Night]:
    counting = best([night.points for night in nights], most)
    return [
        night if index in counting else night._replace(counts=False) for index, night in enumerate(nights)
    ]


def season_totals(nights: Sequence[Night]) -> SeasonTotals:
    points = sum(night.points for night in nights if night.counts)
    return SeasonTotals(points, sum(night.won for night in nights), len(nights))
