"""A match's scores by side, for score sheets and results. Without partners, a side is one seat."""

from collections.abc import Sequence
from typing import NamedTuple

from games.engine.sides import by_side
from games.models import Match, Participant, RoundScore


class ScoredSide(NamedTuple):
    seats: list[Participant]
    scores: list[RoundScore]  # one for each round

    @property
    def total(self) -> int:
        return sum(score.points for score in self.scores)

    @property
    def player_ids(self) -> set[int]:
        return {seat.player_id for seat in self.seats if seat.player_id}

    @property
    def came_first(self) -> bool:
        return any(seat.came_first for seat in self.seats)


def sides_of(match: Match, seats: Sequence[Participant]) -> list[ScoredSide]:
    """In seat order. Partners have the same points, and a side went out if either of them did."""
    rounds = match.score_sheet()
    return [
        ScoredSide(
            side, [max((row[one.seat] for one in side), key=lambda score: score.went_out) for row in rounds]
        )
        for side in by_side(match.rules, seats)
    ]
