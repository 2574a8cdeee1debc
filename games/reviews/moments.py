"""A position that mattered, as its seat saw it, and choosing again there."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from games import coach
from games.engine import Move, View, view_of
from games.engine.cards import Card
from games.engine.moves import parse_move
from games.engine.record import Record
from games.reviews.charts import frame_after


class MoveChance(NamedTuple):
    """A move, and the seat's chance of winning the round after it, as a percentage."""

    move: Move
    chance: int


@dataclass(frozen=True)
class Judged:
    verdict: coach.Verdict

    @property
    def label(self) -> str:
        return self.verdict["label"]

    @property
    def slip(self) -> bool:
        return self.label in coach.SLIP_LABELS

    @property
    def made(self) -> MoveChance:
        return MoveChance(
            parse_move(self.verdict["move"]), round(100 * (self.verdict["chance"] - self.verdict["loss"]))
        )

    @property
    def best(self) -> MoveChance:
        return MoveChance(parse_move(self.verdict["best"]), round(100 * self.verdict["chance"]))

    @property
    def gain(self) -> int:
        return round(100 * self.verdict["gain"])


@dataclass(frozen=True)
class Moment:
    at: int
    view: View
    played: Move

    @property
    def frame(self) -> int:
        """The replay's frame that shows this position."""
        return frame_after(self.at, self.view.round) - 1

    @property
    def others(self) -> list[int]:
        """The other seats, in the order of their turns."""
        seat, size = self.view.turn or 0, len(self.view.counts)
        return [(seat + step * self.view.direction) % size for step in range(1, size)]

    @cached_property
    def moves(self) -> list[Move]:
        """What may be chosen, in an order that says nothing of which is best."""
        offered = {parse_move(option["move"]) for option in coach.options(self.view)} | {self.played}
        return sorted(offered, key=lambda move: (len(move.cards), move.call, str(move)))

    def plays_of(self, card: Card) -> list[Move]:
        return [move for move in self.moves if move.cards[:1] == (card,)]

    def judge(self, move: Move) -> Judged | None:
        """None if there was no choice. Raises IllegalMove."""
        verdict = coach.judge(self.view, move)
        return Judged(verdict) if verdict else None


def moments_at(record: Record, indexes: Collection[int]) -> list[Moment]:
    """The positions before these moves, from one replay of the match."""
    steps = islice(record.steps(), max(indexes, default=-1) + 1)
    return [
        Moment(step.at, view_of(step.before, step.seat), step.move) for step in steps if step.at in indexes
    ]
