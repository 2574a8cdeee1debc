"""What a round's public events give away about each hand."""

from collections import Counter
from collections.abc import Iterable
from math import comb

from games.bots.hard.cardsets import CardSet, CardSets, card_sets
from games.engine import Power, View, events
from games.engine.cards import JOKER, SUIT, Suit


class Tells:
    """What one seat has shown. It is only likely, since a player may draw while able to play."""

    def __init__(self, cards: list[CardSet]) -> None:
        self.cards = cards  # what each card in the hand may be, longest held first
        self.chose: Suit | None = None  # the suit that it last changed to
        self.named = False  # it chose freely, with a wild
        self.left: Suit | None = None  # the suit that it last changed from
        self.bluffs = False  # it has held back a card that it could have played

    def rule_out(self, cards: CardSet) -> None:
        self.cards = [maybe & ~cards for maybe in self.cards]

    def give_up(self, card: CardSet) -> None:
        # The longest held is the narrowest, so taking that one never claims more than is known.
        for index, maybe in enumerate(self.cards):
            if maybe & card:
                del self.cards[index]
                return
        self.bluffs = True
        del self.cards[:1]


class Memory:
    """Follows one round from its deal."""

    def __init__(self, sets: CardSets, players: int) -> None:
        self.sets = sets
        self.tells = [Tells([sets.all] * sets.rules.hand_size) for _ in range(players)]
        self._pile = [JOKER]  # matches no rank, until the deal is seen
        self._suit: Suit = ""
        self._just_drew = False

    def watch(self, happened: Iterable[events.Event]) -> None:
        sets = self.sets
        for event in happened:
            if isinstance(event, events.Played):
                self._played(event)
            elif isinstance(event, events.Drew):
                self._drew(event)
            elif isinstance(event, events.TookPenalty):
                tells = self.tells[event.seat]
                tells.rule_out(sets.fitting(self._pile[-1], self._suit, event.penalty))
                tells.cards += [sets.all] * event.count
            elif isinstance(event, events.MissedCall):
                self.tells[event.seat].cards += [sets.all] * event.count
            elif isinstance(event, events.Kept):
                self.tells[event.seat].bluffs = True
                self._just_drew = False
            elif isinstance(event, events.Reshuffled):
                restocked, self._pile = sets.of(self._pile[:-1]), self._pile[-1:]
                for tells in self.tells:
                    tells.rule_out(restocked)
            elif isinstance(event, events.Dealt):
                self._pile, self._suit = [event.top], SUIT[event.top]

    def _played(self, event: events.Played) -> None:
        tells, last = self.tells[event.seat], event.cards[-1]
        suit = event.named or SUIT[last] or self._suit
        if self._just_drew:
            tells.cards.pop()
        else:
            for card in event.cards:
                tells.give_up(self.sets.copies[card])
        if event.named or (suit != self._suit and not self._just_drew):
            tells.chose, tells.named = suit, event.named is not None
            tells.left = self._suit if suit != self._suit else None
        elif suit == tells.chose and self.sets.rules.power[last] is not Power.JOKER:
            tells.chose = None
        self._pile += event.cards
        self._suit, self._just_drew = suit, False

    def _drew(self, event: events.Drew) -> None:
        tells, fitting = self.tells[event.seat], self.sets.fitting(self._pile[-1], self._suit)
        tells.cards += [self.sets.all] * (event.count - event.playable)
        tells.rule_out(fitting)
        if event.playable:
            tells.cards.append(fitting)
        self._just_drew = event.playable


def recall(view: View) -> Memory:
    players = len(view.counts)
    memory = Memory(card_sets(view.rules, players), players)
    memory.watch(view.history)
    return memory


class Odds:
    """The chances of what an opponent holds, from their tells and the cards that we have not seen."""

    def __init__(self, tells: Tells, unseen: CardSet) -> None:
        self._groups = []
        for maybe, count in Counter(tells.cards).items():
            pool = maybe & unseen
            if pool.bit_count() < count:  # a tell was false
                pool = unseen
            self._groups.append((pool, count, comb(pool.bit_count(), count)))

    def holds(self, cards: CardSet) -> float:
        """The chance of at least one of these cards."""
        none = 1.0
        for pool, count, hands in self._groups:
            none *= comb((pool & ~cards).bit_count(), count) / hands
        return 1 - none

    def expects(self, cards: CardSet) -> float:
        """How many of these cards, on average."""
        total = 0.0
        for pool, count, _ in self._groups:
            total += count * (pool & cards).bit_count() / pool.bit_count()
        return total
