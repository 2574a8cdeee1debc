"""The table after a choice, as the network's input features. Most lie between 0 and 1.

Any change must also be made in tools/tune/native/outlook.c, and the weights tuned again.
"""

from itertools import chain
from typing import NamedTuple

from games.bots.hard.cardsets import CardSet
from games.bots.hard.choices import Choice
from games.bots.hard.memory import Memory
from games.bots.hard.network import Estimate, estimate
from games.bots.hard.outlook.partner import partner_numbers
from games.bots.hard.outlook.scales import Numbers, hand_size, leaning
from games.bots.hard.outlook.table import table_numbers
from games.bots.hard.reading import Reading
from games.bots.hard.stakes import USUAL_LOSS, usual_scores, worth
from games.engine import Power, View
from games.engine.cards import SUITS, Suit
from games.engine.sides import side_of


class Outlook(NamedTuple):
    """Grouped by topic, so that the coach can tell which topic decided a move."""

    table: Numbers  # the same for every choice
    size: Numbers
    wilds: Numbers
    powers: Numbers
    points: Numbers
    suits: Numbers
    cover: Numbers
    order: Numbers
    threat: Numbers
    reply: Numbers
    partner: Numbers  # all 0 without one

    def numbers(self) -> list[float]:
        return list(chain.from_iterable(self))


class Observer(Reading):
    """Describes and weighs the choices of the seat on turn."""

    def __init__(self, view: View, memory: Memory) -> None:
        super().__init__(view, memory)
        self._suit_reads: dict[int, dict[Suit, Numbers]] = {}
        self._table = table_numbers(self)
        self._if_caught = usual_scores(view.rules, view.scores, self.rival)

    def estimate(self, choice: Choice) -> Estimate:
        return estimate(self.outlook(choice))

    def outlook(self, choice: Choice) -> Outlook:
        hand = self.sets.of(choice.hand)
        target = self.opponent_from(choice.turn, choice.direction)
        fitting = self.sets.fitting(choice.top, choice.suit, choice.penalty)
        wilds = (hand & self.sets.power[Power.WILD]).bit_count()
        return Outlook(
            self._table,
            self._size(choice, hand, fitting),
            (wilds > 0, wilds / 2, wilds / len(choice.hand)),
            self._powers(hand),
            self._points(choice),
            self._suits(choice, hand, target),
            self._cover(choice, hand, target),
            self._order(choice, target),
            (choice.penalty > 0, min(choice.penalty, 12) / 5),
            self._reply(choice, target, fitting),
            partner_numbers(self, choice, hand, target),
        )

    def _size(self, choice: Choice, hand: CardSet, fitting: CardSet) -> Numbers:
        size, plain = len(choice.hand), (hand & self.sets.plain).bit_count()
        draws = choice.moves[-1].action == "draw"
        taken = self.view.penalty if draws else 0
        hopes = draws and not taken
        return (
            *hand_size(size + taken),
            plain == 0,
            plain == 1,
            min(plain, 20) / 8,
            hopes,
            hopes and (self.unseen & fitting).bit_count() / self.unseen.bit_count() * 3,
            min(taken, 12) / 5,
            not choice.moves[-1].cards and hand & fitting > 0,
        )

    def _powers(self, hand: CardSet) -> Numbers:
        power = self.sets.power
        jokers = (hand & power[Power.JOKER]).bit_count()
        takes = (hand & power[Power.TAKE]).bit_count()
        blocks = (hand & power[Power.BLOCK]).bit_count()
        return (
            jokers > 0,
            jokers / 2,
            takes > 0,
            takes / 2,
            blocks > 0,
            blocks / 2,
            (hand & power[Power.SKIP]).bit_count() / 2,
            (hand & power[Power.REVERSE]).bit_count() / 2,
            (hand & self.sets.again).bit_count() / 2,
            hand & ~self.sets.finishers == hand,
            min((hand & self.sets.finishers).bit_count(), 3) / 3,
        )

    def _points(self, choice: Choice) -> Numbers:
        view, points = self.view, self.view.rules.points
        held = sum([points[card] for card in choice.hand])
        caught = list(self._if_caught)
        for seat in side_of(view.rules, self.seat):
            caught[seat] += held - USUAL_LOSS
        return min(held, 200) / 80, min(held, 30) / 30, worth(view.rules, view.round, caught, self.seat)

    def _suits(self, choice: Choice, hand: CardSet, target: int) -> Numbers:
        """The active suit, then the others from our longest to our shortest."""
        power, reads = self.sets.power, self._reads(target)
        sheds = power[Power.DUMP] | power[Power.RUN]
        rows = []
        for suit in SUITS:
            held = hand & self.sets.suit[suit]
            length = min(held.bit_count(), 9) / 3
            row = (
                length,
                held > 0,
                held & (power[Power.SKIP] | power[Power.AGAIN]) > 0,
                held & power[Power.TAKE] > 0,
                held & power[Power.BLOCK] > 0,
                (held & sheds > 0) * (length if held & power[Power.DUMP] else min(length, 0.5)),
                *reads[suit],
            )
            rows.append((suit == choice.suit, row))
        rows.sort(reverse=True)
        return rows[0][1] + rows[1][1] + rows[2][1] + rows[3][1]

    def _reads(self, seat: int) -> dict[Suit, Numbers]:
        """What we make of an opponent's holding in each suit."""
        if seat not in self._suit_reads:
            odds, tells = self.odds(seat), self.tells[seat]
            self._suit_reads[seat] = {
                suit: (
                    odds.holds(cards),
                    self.guess(seat).holds(cards),
                    min((self.unseen & cards).bit_count(), 16) / 10,
                    *leaning(tells, suit),
                )
                for suit, cards in self.sets.suit.items()
            }
        return self._suit_reads[seat]

    def _cover(self, choice: Choice, hand: CardSet, target: int) -> Numbers:
        """How well the hand can follow what comes next, without spending a wild or a Joker."""
        sets, unseen, odds = self.sets, self.unseen, self.odds(target)
        suits = ranks = paired = 0
        for card in choice.hand:
            if sets.copies[card] & sets.plain:
                paired |= sets.rank_of[card] & ranks
                suits |= sets.suit_of[card]
                ranks |= sets.rank_of[card]
        replies = sets.fitting(choice.top, choice.suit) & sets.plain
        active = sets.suit[choice.suit]
        return (
            min((hand & paired).bit_count(), 12) / 4,
            min((hand & paired & active).bit_count(), 4) / 2,
            len([cards for cards in sets.suit.values() if cards & hand and not cards & hand & paired]) / 3,
            hand & replies > 0,
            hand & sets.rank_of[choice.top] > 0,
            (unseen & (suits | ranks)).bit_count() / unseen.bit_count(),
            min((unseen & ranks).bit_count(), 30) / 10,
            min((unseen & ranks & active).bit_count(), 8) / 3,
            odds.expects(replies & (suits | ranks)) / (odds.expects(replies) + 0.01),
            odds.holds(replies & ~(suits | ranks)),
            self.guess(target).holds(replies & ~(suits | ranks)),
        )

    def _order(self, choice: Choice, target: int) -> Numbers:
        """How close to going out are the next player, the one after, and the one before us."""
        counts, direction = self.view.counts, choice.direction
        after = self.opponent_from(target + direction, direction)
        before = (self.seat - direction) % len(counts)
        suit = self.sets.suit[choice.suit]
        return (
            *hand_size(counts[target]),
            1 / counts[after],
            1 / counts[before],
            1 / counts[(self.seat + direction) % len(counts)],
            (self.seat - target) * direction % len(counts) == 1,
            target != (self.seat + direction) % len(counts),
            self.odds(after).holds(suit),
            self.odds(before).holds(suit),
            counts[after] == 1,
            counts[before] == 1,
            min(counts[after], 12) / 6,
            min(counts[before], 12) / 6,
            self.guess(after).holds(suit) / counts[after],
            self.guess(before).holds(suit) / counts[before],
        )

    def _reply(self, choice: Choice, target: int, fitting: CardSet) -> Numbers:
        """What the next player may do about it."""
        sets, odds = self.sets, self.odds(target)
        tells = self.tells[target]
        plays, guessed = odds.holds(fitting), self.guess(target).holds(fitting)
        outs = (self.unseen & fitting).bit_count()
        draws = min(self.view.rules.draw_limit or 5, self.unseen.bit_count() / (outs + 1))
        return (
            plays,
            odds.holds(fitting & sets.plain),
            odds.holds(fitting & sets.plain & ~sets.suit[choice.suit]),
            odds.holds(fitting & sets.power[Power.TAKE]),
            odds.holds(fitting & sets.power[Power.SKIP]),
            odds.holds(sets.power[Power.WILD]),
            odds.holds(sets.power[Power.JOKER]),
            odds.holds(sets.power[Power.BLOCK]),
            plays * (self.view.counts[target] == 1),
            (1 - plays) * min(choice.penalty, 12) / 4,
            (1 - plays) * draws / 2,
            outs / self.unseen.bit_count() * 3,
            guessed,
            self.guess(target).holds(fitting & sets.plain),
            (plays - guessed) * tells.high_first * min(tells.plays, 8) / 3,
            tells.high_first,
            tells.bluffs,
            odds.holds(sets.power[Power.TAKE]),
        )
