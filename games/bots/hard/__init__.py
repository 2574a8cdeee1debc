"""The hard bot lists the ways in which its turn can end, and takes the one that its network likes best."""

from typing import NamedTuple

from games.bots.hard.choices import Choice, choices
from games.bots.hard.memory import recall
from games.bots.hard.outlook import Observer
from games.bots.hard.reasons import Reason, why_better, why_forced
from games.engine import Move, View


class Advice(NamedTuple):
    move: Move
    reason: Reason


def hard(view: View) -> Move:
    return best_first(view)[0].moves[0]


def advise(view: View) -> Advice:
    """The hard bot's move, and the main thing that puts it ahead of the next best."""
    best, *others = best_first(view)
    move = best.moves[0]
    others = [other for other in others if other.moves[0] != move]
    if not others:
        return Advice(move, why_forced(view, best))
    # A player wants to know why this card and not another, before why this suit or why not draw.
    rival = next((other for other in others if other.moves[0].cards not in (move.cards, ())), others[0])
    return Advice(move, why_better(observe(view), best, rival))


def best_first(view: View) -> list[Choice]:
    found = choices(view)
    if len(found) > 1:
        observer = observe(view)
        found.sort(key=lambda choice: -observer.estimate(choice).standing)
    return found


def observe(view: View) -> Observer:
    return Observer(view, recall(view))
