"""A position that mattered, as its seat saw it, and choosing again there."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from games import coach
from games.engine import Move, State, View, apply, view_of
from games.engine.cards import Card
from games.engine.moves import parse_move
from games.engine.record import Record
from games.reviews.charts import frame_after
from games.text.review import FINDS, GRADE_OF, RULES_OF_THUMB, SLIPS


class MoveChance(NamedTuple):
    """A move, and the chance that the seat's side then wins the round, as a percentage."""

    move: Move
    chance: int


@dataclass(frozen=True)
class Judged:
    verdict: coach.Verdict
    names: Sequence[str]  # by seat, as they are today

    @property
    def grade(self) -> str:
        return GRADE_OF[self.verdict["label"]]

    @property
    def slip(self) -> bool:
        return self.verdict["label"] in coach.SLIP_LABELS

    @property
    def title(self) -> str:
        return (SLIPS if self.slip else FINDS).get(self.verdict["kind"] or "", "")

    @property
    def reason(self) -> str:
        reason = self.verdict["reason"]
        return coach.explain(reason, self.names) if reason else self.verdict["why"]

    @property
    def rule_of_thumb(self) -> str:
        return RULES_OF_THUMB.get(self.verdict["kind"] or "", "")

    @property
    def importance(self) -> tuple[float, float, float]:
        """The worst slip has the most to teach, and any slip more than a find."""
        verdict = self.verdict
        return coach.SLIP_LABELS.get(verdict["label"], 0), verdict["cost"] * self.slip, verdict["gain"]

    @property
    def merit(self) -> tuple[bool, int]:
        """For comparing two moves in one position. A move that is no slip is never below one that is."""
        return not self.slip, self.made.chance

    @property
    def made(self) -> MoveChance:
        return MoveChance(
            parse_move(self.verdict["move"]), round(100 * (self.verdict["chance"] - self.verdict["loss"]))
        )

    @property
    def best(self) -> MoveChance:
        return MoveChance(parse_move(self.verdict["best"]), round(100 * self.verdict["chance"]))

    @property
    def obvious_chance(self) -> int:
        """For a find, the chance after the move that most would make."""
        return round(100 * (self.verdict["chance"] - self.verdict["gain"]))


@dataclass(frozen=True)
class Moment:
    at: int
    view: View
    played: Move
    _state: State

    @property
    def seat(self) -> int:
        return self.view.turn or 0

    @property
    def frame(self) -> int:
        """The replay's frame that shows this position."""
        return frame_after(self.at, self.view.round) - 1

    @property
    def others(self) -> list[int]:
        """The other seats, in the order of their turns."""
        size = len(self.view.counts)
        return [(self.seat + step * self.view.direction) % size for step in range(1, size)]

    @cached_property
    def moves(self) -> list[Move]:
        """What may be chosen, in an order that says nothing of which is best."""
        offered = {parse_move(option["move"]) for option in coach.options(self.view)} | {self.played}
        return sorted(offered, key=lambda move: (len(move.cards), move.call, str(move)))

    def plays_of(self, card: Card) -> list[Move]:
        return [move for move in self.moves if move.cards[:1] == (card,)]

    def next_after(self, move: Move) -> int | None:
        """The seat whose turn follows, or None if the move goes out. It never depends on a drawn card."""
        if not move.cards:
            return self.others[0]
        after, _ = apply(self._state, move)
        return after.turn if after.round == self.view.round else None

    def judge(self, move: Move, names: Sequence[str]) -> Judged | None:
        """None if there was no choice. Raises IllegalMove."""
        verdict = coach.judge(self.view, move)
        return Judged(verdict, names) if verdict else None


def moments_at(record: Record, indexes: Collection[int]) -> list[Moment]:
    """The positions before these moves, from one replay of the match."""
    steps = islice(record.steps(), max(indexes, default=-1) + 1)
    return [
        Moment(step.at, view_of(step.before, step.seat), step.move, step.before)
        for step in steps
        if step.at in indexes
    ]
