"""Ways to play that the hard bot's network never practised against. Keep them out of tools/tune."""

from random import Random

from games.bots.hard.choices import playing_moves, waiting_moves
from games.bots.plays import as_move
from games.bots.simple import at_random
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


def keeper(view: View, rng: Random) -> Move:
    """Careful, by two rules alone: plays 8s and Jokers last, and otherwise any card of its longest suit."""
    suits = [SUIT[card] for card in view.hand if view.rules.power[card] not in _ANYWHERE]

    def appeal(card: Card) -> float:
        return (-1 if view.rules.power[card] in _ANYWHERE else suits.count(SUIT[card])) + rng.random() / 2

    return as_move(view, (max(view.playable, key=appeal),)) if view.playable else DRAW


def steady(view: View, rng: Random) -> Move:
    """As `keeper`, but it counts 8s in their suits, plays high cards first, and a Joker before an 8."""
    suits = [SUIT[card] for card in view.hand]

    def appeal(card: Card) -> tuple[bool, bool, int, int]:
        power = view.rules.power[card]
        return power not in _ANYWHERE, power is Power.JOKER, suits.count(SUIT[card]), view.rules.points[card]

    return as_move(view, (max(view.playable, key=appeal),)) if view.playable else DRAW


def first_fit(view: View, rng: Random) -> Move:
    """Half careful: the first card in its hand that fits, though it keeps 8s for last."""
    if not view.playable:
        return DRAW
    return as_move(view, (min(view.playable, key=lambda card: view.rules.power[card] is Power.WILD),))


def any_card(view: View, rng: Random) -> Move:
    """Random in its card, though it names its longest suit and always calls."""
    return as_move(view, (rng.choice(view.playable),)) if view.playable else DRAW


def any_move(view: View, rng: Random) -> Move:
    """Random among all its moves, drawing and keeping included. It always calls."""
    return rng.choice(playing_moves(view) + waiting_moves(view))


def forgetful(view: View, rng: Random) -> Move:
    """A random card and suit, and it forgets half of its calls."""
    move = at_random(view, rng)
    return move._replace(call=move.call and rng.random() < 0.5)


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
# Several readings of a player who keeps the two rules of thumb, and of one who picks at random.
BY_THE_BOOK = (keeper, steady, planner)
RANDOM = (at_random, any_card, any_move, forgetful)
