"""The hard bot lists the ways in which its turn can end, and takes the one that its network likes best."""

from random import Random
from typing import NamedTuple

from games.bots.hard.choices import Choice, choices, choices_from, playing_moves, waiting_moves
from games.bots.hard.memory import recall
from games.bots.hard.outlook import Observer
from games.bots.hard.reasons import Motive, why_better, why_forced
from games.engine import Move, View


class Advice(NamedTuple):
    move: Move
    reason: Motive


def hard(view: View, rng: Random | None = None) -> Move:
    return _best_first(view, choices(view))[0].moves[0]


def eager(view: View, rng: Random | None = None) -> Move:
    """The hard bot, if it always played when it could."""
    return _best_first(view, choices_from(view, playing_moves(view) or waiting_moves(view)))[0].moves[0]


def advise(view: View) -> Advice:
    """The hard bot's move, and the main thing that puts it ahead of the next best."""
    best, *others = _best_first(view, choices(view))
    move = best.moves[0]
    others = [other for other in others if other.moves[0] != move]
    if not others:
        return Advice(move, why_forced(view, best))
    # A player wants to know why this card and not another, before why this suit or why not draw.
    rival = next((other for other in others if other.moves[0].cards not in (move.cards, ())), others[0])
    return Advice(move, why_better(observe(view), best, rival))


def _best_first(view: View, found: list[Choice]) -> list[Choice]:
    if len(found) > 1:
        observer = observe(view)
        found.sort(key=lambda choice: -observer.estimate(choice).standing)
    return found


def observe(view: View) -> Observer:
    return Observer(view, recall(view))
