"""Measuring one bot against another."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import sqrt
from random import Random
from statistics import NormalDist
from time import process_time

from games.bots import Bot
from games.engine import Rules, apply, seed_hash, start, view_of

_Z = NormalDist().inv_cdf(0.975)


@dataclass
class Side:
    """A bot and its tally so far. A tie for first place shares the win."""

    bot: Bot
    wins: float = 0
    moves: int = 0
    seconds: float = 0


def contest(one: Side, rest: Side, rules: Rules, seats: int, games: int, seed: int) -> Iterator[None]:
    """Play `one` against `rest` in every other seat, yielding after each match.

    Each deal is played once with `one` in each seat, so neither the cards nor the first move favour a side.
    """
    for game in range(games):
        deal, chair = divmod(game, seats)
        sides = [one if seat == chair else rest for seat in range(seats)]
        _play(sides, rules, seed_hash(f"arena:{seed}:{deal}"), Random(f"{seed}:{game}"))
        yield


def interval(wins: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a win rate."""
    centre = wins + _Z**2 / 2
    reach = _Z * sqrt(max(0, wins * (games - wins) / games) + _Z**2 / 4)
    return max(0, (centre - reach) / (games + _Z**2)), min(1, (centre + reach) / (games + _Z**2))


def _play(sides: Sequence[Side], rules: Rules, seed: str, rng: Random) -> None:
    state = start(rules, len(sides), seed)
    while state.turn is not None:
        side, view = sides[state.turn], view_of(state, state.turn)
        began = process_time()
        move = side.bot(view, rng)
        side.seconds += process_time() - began
        side.moves += 1
        state, _ = apply(state, move)
    winners = [side for side, score in zip(sides, state.scores, strict=True) if score == min(state.scores)]
    for side in winners:
        side.wins += 1 / len(winners)
