"""Opponents with styles of their own, so that the hard bot does not learn to beat only `greedy`."""

from random import Random

from games.bots.plays import Play, as_move, plays
from games.engine import DRAW, PASS, Move, Power, View
from games.engine.cards import SUIT

_ANYWHERE = (Power.WILD, Power.JOKER)


def thrifty(view: View, rng: Random) -> Move:
    """Plays its highest card, but saves Jokers as well as wilds."""

    def appeal(cards: Play) -> tuple[bool, int, float]:
        points = sum(view.rules.points[card] for card in cards)
        return view.rules.power[cards[0]] not in _ANYWHERE, points, rng.random()

    found = plays(view)
    return as_move(view, max(found, key=appeal)) if found else DRAW


def hoarder(view: View, rng: Random) -> Move:
    """Saves power cards, attacks short hands and stays in long suits."""
    attack = _in_danger(view)
    liking: dict[Power | None, int] = {
        Power.WILD: -9,
        Power.JOKER: 6 if attack else -7,
        Power.TAKE: 5 if attack else -1,
        Power.BLOCK: -2,
        Power.SKIP: 1,
    }
    suits = [SUIT[card] for card in view.hand]

    def appeal(cards: Play) -> float:
        last = cards[-1]
        return 3 * len(cards) + suits.count(SUIT[last]) + liking.get(view.rules.power[last], 0) + rng.random()

    found = plays(view)
    return as_move(view, max(found, key=appeal)) if found else DRAW


def miser(view: View, rng: Random) -> Move:
    """A hoarder who would rather draw than spend a wild or a Joker early."""
    move = hoarder(view, rng)
    if (
        move.cards
        and view.rules.power[move.cards[0]] in _ANYWHERE
        and len(view.hand) > 2
        and not _in_danger(view)
    ):
        return DRAW if view.can_draw else PASS if view.can_pass else move
    return move


def _in_danger(view: View) -> bool:
    return any(count <= 2 for seat, count in enumerate(view.counts) if seat != view.seat)
