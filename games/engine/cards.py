"""Cards are their notation: "10H", "AS", "JK" (R1)."""

from collections.abc import Iterable
from typing import TypeAlias

Card: TypeAlias = str
Rank: TypeAlias = str
Suit: TypeAlias = str

RANKS: tuple[Rank, ...] = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUITS: tuple[Suit, ...] = ("C", "D", "H", "S")
JOKER: Card = "JK"

# A Joker has neither rank nor suit. Its "" equals no option's value, not even None.
RANK: dict[Card, Rank] = {rank + suit: rank for suit in SUITS for rank in RANKS} | {JOKER: ""}
SUIT: dict[Card, Suit] = {rank + suit: suit for suit in SUITS for rank in RANKS} | {JOKER: ""}


def deck_ranks(deck: int) -> tuple[Rank, ...]:
    return RANKS[-(deck // len(SUITS)) :]


def pack(deck: int, jokers: bool) -> tuple[Card, ...]:
    """One pack in the order that R25 shuffles it from."""
    suited = tuple(rank + suit for suit in SUITS for rank in deck_ranks(deck))
    return (*suited, JOKER, JOKER) if jokers else suited


def without(hand: Iterable[Card], cards: Iterable[Card]) -> tuple[Card, ...]:
    """The hand less one copy of each card. Raises ValueError if one is not there."""
    rest = list(hand)
    for card in cards:
        rest.remove(card)
    return tuple(rest)
