"""Eight named bots, each stronger than the last. docs/bots.md has the measurements."""

from random import Random
from typing import NamedTuple

from games.bots.hard import eager, hard
from games.bots.simple import Bot, at_random, easy, greedy
from games.engine import Move, View


class Rung(NamedTuple):
    name: str
    bot: Bot

    @property
    def level(self) -> str:
        """Its key in BOTS, and a seat's `bot_level`."""
        return self.name.lower()


def blend(usual: Bot, other: Bot, share: float) -> Bot:
    """A bot that makes that share of its moves as `other` would."""

    def bot(view: View, rng: Random) -> Move:
        return (other if rng.random() < share else usual)(view, rng)

    return bot


RUNGS = (
    Rung("Shongololo", easy),
    Rung("Bluebottle", at_random),
    Rung("Rickshaw", blend(at_random, greedy, 0.55)),
    Rung("Bushbaby", greedy),
    Rung("Kingfisher", blend(greedy, eager, 0.4)),
    Rung("Serval", blend(greedy, eager, 0.75)),
    Rung("Raggie", eager),
    Rung("Zambezi", hard),
)
