"""Letting bots play a match out."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from random import Random

from games.bots.hard import hard
from games.bots.rungs import blend
from games.bots.simple import Bot, at_random
from games.engine import Rules, State, apply, start, view_of
from games.engine.events import RoundEnded
from games.engine.replay import Step

# A good player who now and then picks any card, so that playouts differ.
VARIED = blend(hard, at_random, 0.25)


def play_on(state: State, bots: Sequence[Bot], rng: Random) -> Iterator[Step]:
    """Each move from this position to the end of the match."""
    for at in count():
        if (seat := state.turn) is None:
            return
        move = bots[seat](view_of(state, seat), rng)
        step = Step(at, seat, state, move, *apply(state, move))
        yield step
        state = step.after


def round_endings(steps: Iterable[Step]) -> Iterator[RoundEnded]:
    return (event for step in steps for event in step.happened if isinstance(event, RoundEnded))


def playouts(rules: Rules, seats: int, seed: str, numbers: range) -> Iterator[list[int]]:
    """The first seat's points in each round of one deal against hard bots, once for each number.

    A number always gives the same playout, so a long job can be done in parts.
    """
    bots = [VARIED, *[hard] * (seats - 1)]
    for number in numbers:
        steps = play_on(start(rules, seats, seed), bots, Random(f"{seed}:{number}"))
        yield [ended.points[0] for ended in round_endings(steps)]
