"""Sets of cards as the bits of an integer, which makes counting them nearly free."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeAlias

from games.engine import Power, Rules
from games.engine.cards import JOKER, RANK, SUIT, SUITS, Card, Suit
from games.engine.deal import cards_in_play
from games.engine.view import fits

CardSet: TypeAlias = int


class CardSets:
    """The sets that matter at one table. Every copy of a card has its own bit."""

    def __init__(self, rules: Rules, players: int) -> None:
        self.rules = rules
        self.copies: dict[Card, CardSet] = {}
        for index, card in enumerate(cards_in_play(rules, players)):
            self.copies[card] = self.copies.get(card, 0) | 1 << index
        self.all = self._where(lambda _: True)
        self.power = {power: self._with_power(power) for power in Power}
        # Wilds and Jokers go on anything, so they belong to no suit or rank here.
        self.plain = self.all & ~self.power[Power.WILD] & ~self.power[Power.JOKER]
        self.suit = {suit: self.plain & self._alike(SUIT, suit) for suit in SUITS}
        self.rank_of = {card: self.plain & self._alike(RANK, RANK[card]) for card in self.copies}
        self.suit_of = {card: 0 if card == JOKER else self.suit[SUIT[card]] for card in self.copies}
        self.dearer = {card: self.plain & self._dearer_than(card) for card in self.copies}
        # The cards that give their player another turn, and those that may end a round.
        self.again = self.power[Power.AGAIN]
        if players == 2:
            self.again |= self.power[Power.SKIP] | self.power[Power.REVERSE] * rules.reverse_again
        self.finishers = self._where(lambda card: rules.power_finish or not rules.power[card])
        self._fitting: dict[tuple[Card, Suit, bool], CardSet] = {}

    def of(self, cards: Iterable[Card]) -> CardSet:
        found = 0
        for card in cards:
            spare = self.copies[card] & ~found
            found |= spare & -spare  # the lowest bit
        return found

    def cards(self, found: CardSet) -> list[Card]:
        return [card for card, bits in self.copies.items() for _ in range((bits & found).bit_count())]

    def fitting(self, top: Card, suit: Suit, penalty: int = 0) -> CardSet:
        key = top, suit, penalty > 0
        if key not in self._fitting:
            self._fitting[key] = self._where(lambda card: fits(self.rules, card, top, suit, penalty))
        return self._fitting[key]

    def _with_power(self, power: Power) -> CardSet:
        return self._where(lambda card: self.rules.power[card] is power)

    def _dearer_than(self, cheap: Card) -> CardSet:
        return self._where(lambda card: self.rules.points[card] > self.rules.points[cheap])

    def _alike(self, trait: dict[Card, str], value: str) -> CardSet:
        return self._where(lambda card: trait[card] == value)

    def _where(self, test: Callable[[Card], bool]) -> CardSet:
        return sum(bits for card, bits in self.copies.items() if test(card))


@lru_cache(maxsize=256)  # without it a move takes three times as long
def card_sets(rules: Rules, players: int) -> CardSets:
    return CardSets(rules, players)
