"""The hard bot lists the ways in which its turn can end, and takes the one that its network likes best."""

from collections.abc import Callable
from random import Random

from games.bots.hard.choices import Choice, choices, choices_from, playing_moves, waiting_moves
from games.bots.hard.memory import recall
from games.bots.hard.network import Estimate
from games.bots.hard.outlook import Observer
from games.engine import Move, View


def hard(view: View, rng: Random | None = None) -> Move:
    return _first_move(view, choices(view))


def eager(view: View, rng: Random | None = None) -> Move:
    """The hard bot, if it always played when it could."""
    return _first_move(view, choices_from(view, playing_moves(view) or waiting_moves(view)))


def preferred(found: list[Choice], estimate: Callable[[Choice], Estimate]) -> Choice:
    return found[0] if len(found) == 1 else max(found, key=lambda choice: estimate(choice).standing)


def _first_move(view: View, found: list[Choice]) -> Move:
    # With one choice there is no need to read the round's history.
    choice = found[0] if len(found) == 1 else preferred(found, observe(view).estimate)
    return choice.moves[0]


def observe(view: View) -> Observer:
    return Observer(view, recall(view))
