"""Four ways to play that the hard bot's network never practised against. Keep them out of tools/tune."""

from random import Random

from games.bots.plays import as_move
from games.engine import DRAW, Move, Power, View
from games.engine.cards import RANK, SUIT, Card, without

_ANYWHERE = (Power.WILD, Power.JOKER)


def planner(view: View, rng: Random) -> Move:
    """Careful: plays the card after which most of its hand could follow, and keeps the best for the end."""

    def appeal(card: Card) -> float:
        rest = [other for other in without(view.hand, [card]) if view.rules.power[other] not in _ANYWHERE]
        following = sum(SUIT[other] == SUIT[card] for other in rest)
        links = sum(RANK[other] == RANK[card] for other in rest)
        return following + links / 2 + _timing(view, card) + rng.random() / 2

    return as_move(view, (max(view.playable, key=appeal),)) if view.playable else DRAW


def counter(view: View, rng: Random) -> Move:
    """Careful: steers to the suit of which others can hold least, and keeps the best for the end."""
    held, gone = [SUIT[card] for card in view.hand], [SUIT[card] for card in view.discards]

    def appeal(card: Card) -> float:
        return held.count(SUIT[card]) + gone.count(SUIT[card]) / 3 + _timing(view, card) + rng.random() / 2

    return as_move(view, (max(view.playable, key=appeal),)) if view.playable else DRAW


def hasty(view: View, rng: Random) -> Move:
    """Careless: plays the first card in its hand that fits, and names that card's own suit."""
    if not view.playable:
        return DRAW
    card = view.playable[0]
    return as_move(view, (card,), SUIT[card] or None)


def showy(view: View, rng: Random) -> Move:
    """Careless: plays its power cards as soon as it can, though it names its longest suit."""
    if not view.playable:
        return DRAW
    return as_move(view, (max(view.playable, key=lambda card: bool(view.rules.power[card]) + rng.random()),))


def _timing(view: View, card: Card) -> float:
    power = view.rules.power[card]
    if (
        power in (Power.JOKER, Power.TAKE)
        and view.counts[(view.turn + view.direction) % len(view.counts)] < 3
    ):
        return 10
    return {Power.WILD: -20, Power.JOKER: -15, Power.BLOCK: -3, Power.TAKE: -2}.get(power, 0)


CAREFUL = (planner, counter)
CARELESS = (hasty, showy)
