"""Ways of putting a fact as numbers, for the topics that share them."""

from typing import TypeAlias

from games.bots.hard.memory import Tells
from games.engine.cards import Suit

Numbers: TypeAlias = tuple[float, ...]


def hand_size(cards: int) -> Numbers:
    return cards == 1, cards == 2, cards == 3, 1 / cards, min(cards, 24) / 8


def leaning(tells: Tells, suit: Suit) -> tuple[float, float]:
    """Whether a seat last changed to the suit, and whether from it. Naming one says more."""
    weight = 1 if tells.named else 0.4
    return (suit == tells.chose) * weight, (suit == tells.left) * weight
