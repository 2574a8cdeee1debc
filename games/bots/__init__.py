"""A seat's view in, a move out. docs/bots.md describes the levels."""

from collections.abc import Callable
from random import Random
from typing import TypeAlias

from games.bots.hard import Advice, advise, hard
from games.bots.names import BOT_NAMES, bot_name
from games.bots.simple import at_random, easy, greedy
from games.engine import Move, View

Bot: TypeAlias = Callable[[View, Random], Move]

LEVELS = ("easy", "normal", "hard")
# The levels that people meet, and the two baselines that they are measured against.
BOTS: dict[str, Bot] = {
    "easy": easy,
    "normal": lambda view, _: greedy(view),
    "hard": lambda view, _: hard(view),
    "random": at_random,
    "greedy": lambda view, _: greedy(view),
}


def choose(level: str, view: View, rng: Random) -> Move:
    """A legal move for the seat on turn, whose view this is. Only `easy` and `random` use `rng`."""
    return BOTS[level](view, rng)


__all__ = ["BOTS", "BOT_NAMES", "LEVELS", "Advice", "Bot", "advise", "bot_name", "choose"]
