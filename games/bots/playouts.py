"""Letting bots play a match out."""

from collections.abc import Iterator, Sequence
from random import Random

from games.bots.hard import hard
from games.bots.ladder import blend
from games.bots.simple import Bot, at_random
from games.engine import Move, Rules, State, apply, start, view_of
from games.engine.events import Event, RoundEnded

# A good player who now and then picks any card, which is enough to send each playout its own way.
VARIED = blend(hard, at_random, 0.25)


def play_on(state: State, bots: Sequence[Bot], rng: Random) -> Iterator[tuple[Move, State, tuple[Event, ...]]]:
    """Each move to the end of the match, with the position after it and what happened."""
    while state.turn is not None:
        move = bots[state.turn](view_of(state, state.turn), rng)
        state, happened = apply(state, move)
        yield move, state, happened


def playouts(rules: Rules, seats: int, seed: str, numbers: range) -> Iterator[list[int]]:
    """The first seat's points in each round of one deal against hard bots, once for each number.

    A number always gives the same playout, so a long job can be done in parts.
    """
    bots = [VARIED, *[hard] * (seats - 1)]
    for number in numbers:
        steps = play_on(start(rules, seats, seed), bots, Random(f"{seed}:{number}"))
        yield [event.points[0] for *_, happened in steps for event in happened if isinstance(event, RoundEnded)]
