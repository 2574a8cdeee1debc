"""Measuring one bot against another."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import sqrt
from random import Random
from statistics import NormalDist
from time import process_time

from games.bots import Bot
from games.bots.playouts import play_on
from games.engine import Move, Rules, View, seed_hash, start
from games.engine.sides import sides

_Z = NormalDist().inv_cdf(0.975)


@dataclass
class Side:
    """A bot and its tally so far. A tie for first place shares the win."""

    bot: Bot
    wins: float = 0
    moves: int = 0
    seconds: float = 0

    def move(self, view: View, rng: Random) -> Move:
        began = process_time()
        move = self.bot(view, rng)
        self.seconds += process_time() - began
        self.moves += 1
        return move


def contest(one: Side, rest: Side, rules: Rules, seats: int, matches: int, seed: int) -> Iterator[list[int]]:
    """Play `one` against `rest` in every other seat, yielding the moves in each round of each match.

    With partners, `one` has both seats of a side. Each deal is played once with `one` on each side, so
    neither the cards nor the first move favour it.
    """
    every_side = sides(rules, seats)
    for match in range(matches):
        deal, side = divmod(match, len(every_side))
        seated = [one if seat in every_side[side] else rest for seat in range(seats)]
        yield _play(seated, rules, seed_hash(f"arena:{seed}:{deal}"), Random(f"{seed}:{match}"))


def interval(wins: float, matches: int) -> tuple[float, float]:
    """Wilson's 95% interval for a win rate."""
    centre = wins + _Z**2 / 2
    reach = _Z * sqrt(max(0, wins * (matches - wins) / matches) + _Z**2 / 4)
    return max(0, (centre - reach) / (matches + _Z**2)), min(1, (centre + reach) / (matches + _Z**2))


def _play(seated: Sequence[Side], rules: Rules, seed: str, rng: Random) -> list[int]:
    lengths = []
    for step in play_on(start(rules, len(seated), seed), [side.move for side in seated], rng):
        if step.after.over or not step.after.moves:
            lengths.append(step.before.moves + 1)
    scores = step.after.scores
    winners = [side for side, score in zip(seated, scores, strict=True) if score == min(scores)]
    for side in winners:
        side.wins += 1 / len(winners)
    return lengths
