"""A seat's view in, a move out. docs/bots.md describes the levels."""

from random import Random

from games.bots.hard import hard
from games.bots.names import BOT_NAMES, bot_name
from games.bots.normal import normal
from games.bots.rungs import RUNGS
from games.bots.simple import Bot, at_random, easy, greedy
from games.engine import Move, View

# Change it whenever the hard bot's moves change: daily deals are compared only within one version.
HARD_VERSION = "3"
LEVELS = ("easy", "normal", "hard")
# The levels that a room offers, the two baselines that they are measured against, and the rungs.
BOTS: dict[str, Bot] = {
    "easy": easy,
    "normal": normal,
    "hard": hard,
    "random": at_random,
    "greedy": greedy,
    **{rung.level: rung.bot for rung in RUNGS},
}


def choose(level: str, view: View, rng: Random) -> Move:
    """A legal move for the seat on turn, whose view this is. `normal` and `hard` ignore `rng`."""
    return BOTS[level](view, rng)


__all__ = ["BOTS", "BOT_NAMES", "HARD_VERSION", "LEVELS", "RUNGS", "Bot", "bot_name", "choose"]
