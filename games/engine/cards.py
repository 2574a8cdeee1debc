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

SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
_COURT_NAMES = {"J": "Jack", "Q": "Queen", "K": "King", "A": "Ace"}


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


def rank_name(rank: Rank) -> str:
    return _COURT_NAMES.get(rank, rank) or "Joker"


def a_rank(rank: Rank) -> str:
    """The rank as it stands in a sentence: "a 2", "an 8", "a Joker"."""
    return f"{'an' if rank in ('8', 'A') else 'a'} {rank_name(rank)}"


def card_name(card: Card) -> str:
    return "Joker" if card == JOKER else f"{rank_name(RANK[card])} of {SUIT_NAMES[SUIT[card]]}"
