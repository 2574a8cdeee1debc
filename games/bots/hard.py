"""The hard bot."""

from typing import NamedTuple

from games.bots.simple import greedy
from games.engine import Move, View


class Advice(NamedTuple):
    move: Move
    reason: str


def advise(view: View) -> Advice:
    move = greedy(view)
    return Advice(move, "Sheds the most points" if move.cards else "Nothing in your hand fits")
