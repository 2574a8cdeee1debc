"""What a round's public events give away about each hand."""

from collections.abc import Iterable

from games.bots.hard.cardsets import CardSet, CardSets, card_sets
from games.engine import Power, View, events
from games.engine.cards import JOKER, SUIT, Card, Suit


class Tells:
    """What a seat's play gives away. A hand is a set of candidates for each card, oldest card first."""

    def __init__(self, hand: list[CardSet]) -> None:
        # Assumes that the seat draws only when it can't play.
        self.hand = hand
        # Also assumes that it plays wilds last and, until it is seen not to, high cards first.
        self.guess = list(hand)
        self.high_first = True
        self.plays = 0
        self.bluffs = False  # it has held back a card that it could have played
        self.chose: Suit | None = None  # the suit that it last changed to
        self.left: Suit | None = None  # the suit that it changed from
        self.named = False  # it chose freely, with a wild

    def take(self, cards: CardSet, count: int) -> None:
        self.hand += [cards] * count
        self.guess += [cards] * count

    def rule_out(self, cards: CardSet) -> None:
        self.hand = [maybe & ~cards for maybe in self.hand]
        self.presume_out(cards)

    def presume_out(self, cards: CardSet) -> None:
        self.guess = [maybe & ~cards for maybe in self.guess]

    def give_up(self, card: CardSet) -> None:
        self.plays += 1
        if not _remove(self.hand, card):
            self.bluffs = True
        if not _remove(self.guess, card):
            self.high_first, self.guess = False, list(self.hand)


class Memory:
    """Follows one round from its deal."""

    def __init__(self, sets: CardSets, players: int) -> None:
        self.sets = sets
        self.tells = [Tells([sets.all] * sets.rules.hand_size) for _ in range(players)]
        self._pile: list[Card] = [JOKER]  # matches no rank, until the deal is seen
        self._suit: Suit = ""
        self._penalty = 0
        self._just_drew = False

    def watch(self, happened: Iterable[events.Event]) -> None:
        for event in happened:
            if isinstance(event, events.Played):
                self._played(event)
            elif isinstance(event, events.Drew):
                self._drew(event)
            elif isinstance(event, events.Threatened):
                self._penalty = event.penalty
            elif isinstance(event, events.TookPenalty):
                self.tells[event.seat].rule_out(self._lacking(event.seat))
                self.tells[event.seat].take(self.sets.all, event.count)
                self._penalty = 0
            elif isinstance(event, events.MissedCall):
                self.tells[event.seat].take(self.sets.all, event.count)
            elif isinstance(event, events.Kept):
                self.tells[event.seat].bluffs = True
                self._just_drew = False
            elif isinstance(event, events.Reshuffled):
                restocked, self._pile = self.sets.of(self._pile[:-1]), self._pile[-1:]
                for tells in self.tells:
                    tells.rule_out(restocked)
            elif isinstance(event, events.Dealt):
                self._pile, self._suit = [event.top], SUIT[event.top]

    def _fitting(self) -> CardSet:
        return self.sets.fitting(self._pile[-1], self._suit, self._penalty)

    def _played(self, event: events.Played) -> None:
        sets, tells, last = self.sets, self.tells[event.seat], event.cards[-1]
        if self._just_drew:
            del tells.hand[-1], tells.guess[-1]
        else:
            for card in event.cards:
                tells.give_up(sets.copies[card])
            if sets.rules.power[event.cards[0]] is Power.WILD:
                tells.presume_out(self._fitting() & sets.plain)
            elif tells.high_first and len(event.cards) == 1:
                tells.presume_out(self._fitting() & sets.dearer[last])
        suit = event.named or SUIT[last] or self._suit
        if event.named or (suit != self._suit and not self._just_drew):
            tells.chose, tells.named = suit, event.named is not None
            tells.left = self._suit if suit != self._suit else None
        elif suit == tells.chose and last != JOKER:
            tells.chose = None
        self._pile += event.cards
        self._suit, self._penalty, self._just_drew = suit, 0, False

    def _drew(self, event: events.Drew) -> None:
        sets, tells, fitting = self.sets, self.tells[event.seat], self._fitting()
        lacking = self._lacking(event.seat)
        # Where a drawn card may not be played, nobody learns whether the last one fitted (R29).
        last = min(event.count, event.playable or not sets.rules.play_drawn)
        tells.take(sets.all, event.count - last)
        tells.rule_out(lacking)
        tells.take(sets.all if event.count == sets.rules.draw_limit and not event.playable else fitting, last)
        self._just_drew = event.playable

    def _lacking(self, seat: int) -> CardSet:
        """What a seat that does not play seems to lack. A last card may fit and yet not go out (R20)."""
        return self._fitting() & (self.sets.finishers if len(self.tells[seat].hand) == 1 else self.sets.all)


def recall(view: View) -> Memory:
    players = len(view.counts)
    memory = Memory(card_sets(view.rules, players), players)
    memory.watch(view.history)
    # A position that was set up by hand may hold fewer cards than its history deals.
    for tells, count in zip(memory.tells, view.counts, strict=True):
        del tells.hand[:-count], tells.guess[:-count]
    return memory


def blank(view: View) -> Memory:
    """The memory of someone who has just walked in: any unseen card may be in any hand."""
    memory = Memory(card_sets(view.rules, len(view.counts)), len(view.counts))
    memory.tells = [Tells([memory.sets.all] * count) for count in view.counts]
    return memory


def _remove(hand: list[CardSet], card: CardSet) -> bool:
    """Take the card out, and say whether the hand was thought able to hold it."""
    # The oldest card has the fewest candidates, so taking that one never claims more than is known.
    for index, maybe in enumerate(hand):
        if maybe & card:
            del hand[index]
            return True
    del hand[:1]
    return False
