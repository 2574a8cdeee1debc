"""The bots that look no further than their own hand."""

from collections.abc import Callable
from random import Random
from typing import TypeAlias

from games.bots.plays import Play, as_move, needs_suit, plays
from games.engine import DRAW, Move, View
from games.engine.cards import RANK, SUITS

Bot: TypeAlias = Callable[[View, Random], Move]

FORGETS_A_CALL = 0.15


def at_random(view: View, rng: Random) -> Move:
    """Any one playable card and any suit, uniformly. Draws only when it must, and always calls."""
    playable = sorted(view.playable)
    if not playable:
        return DRAW
    cards = (rng.choice(playable),)
    return as_move(view, cards, rng.choice(SUITS) if needs_suit(view, cards) else None)


def easy(view: View, rng: Random) -> Move:
    """A random card, with whatever can sensibly go with it. Now and then it forgets to call."""
    move = at_random(view, rng)
    if move.cards and view.rules.several_cards:
        led = [cards for cards in plays(view) if cards[0] == move.cards[0]]
        move = as_move(view, max(led, key=lambda cards: greed(view, cards)), move.suit)
    return move._replace(call=False) if move.call and rng.random() < FORGETS_A_CALL else move


def greedy(view: View, rng: Random | None = None) -> Move:
    """Sheds the most points that it can, wilds last, names its longest suit, and always calls."""
    found = plays(view)
    return as_move(view, max(found, key=lambda cards: greed(view, cards))) if found else DRAW


def greed(view: View, cards: Play) -> tuple[bool, int, int]:
    rules = view.rules
    wilds = sum(RANK[card] == rules.wild for card in cards)
    return len(cards) == len(view.hand), -wilds, sum(rules.points[card] for card in cards)
