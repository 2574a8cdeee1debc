"""What each move is worth to the seat on turn. Nothing here sees more than that seat's view."""

from functools import cached_property
from random import Random
from statistics import fmean
from typing import NamedTuple

from games.bots.hard import calibration, preferred
from games.bots.hard.choices import Choice, choices, choices_from, playing_moves, waiting_moves
from games.bots.hard.memory import blank
from games.bots.hard.network import Estimate, share
from games.bots.hard.outlook import Observer
from games.bots.hard.stakes import usual_scores, worth
from games.engine import Move

# Two moves whose chances differ by less than this are a close call.
CLOSE = 0.025
# A missed call is valued over this many random samples of the cards that it draws.
SAMPLES = 12
# Differences in standing are divided by the round's stake, so a stake is never taken to be below this.
LEAST_STAKE = 0.1


class Prospect(NamedTuple):
    """A move, followed by the best use of any extra turns that it gives."""

    move: Move
    choice: Choice
    chance: float  # that the seat's side wins the round
    standing: float  # in the match


class Decision:
    def __init__(self, observer: Observer) -> None:
        self.observer, self.view = observer, observer.view
        self.moves = playing_moves(self.view) + waiting_moves(self.view)
        self._prospects: dict[Move, Prospect] = {}
        self._estimates: dict[object, Estimate] = {}

    @property
    def forced(self) -> bool:
        """Whether the seat has no choice. A call that is due is a choice, since it can be left out."""
        return len(self.moves) == 1 and not self.moves[0].call

    @cached_property
    def best(self) -> Prospect:
        """The hard bot's move, so a review and a hint always agree."""
        choice = preferred(choices(self.view), self.estimate)
        return Prospect(choice.moves[0], choice, *self._value(choice))

    @cached_property
    def best_play(self) -> Prospect:
        """The best move for someone who plays whenever they can."""
        plays = [move for move in self.moves if move.cards]
        if self.best.move.cards or not plays:
            return self.best
        return max(map(self.prospect, plays), key=lambda found: found.standing)

    def estimate(self, choice: Choice) -> Estimate:
        table = (choice.moves[-1].action, *choice[1:])
        if table not in self._estimates:
            self._estimates[table] = self.observer.estimate(choice)
        return self._estimates[table]

    def prospect(self, move: Move) -> Prospect:
        """Of any legal move. A call or a suit that makes no difference is ignored."""
        due = bool(move.cards) and self.view.must_call(len(move.cards))
        goes_out = len(move.cards) == len(self.view.hand)
        move = move._replace(call=move.call and due, suit=None if goes_out else move.suit)
        if move == self.best.move:
            return self.best
        if move not in self._prospects:
            self._prospects[move] = self._uncalled(move) if due and not move.call else self._followed_up(move)
        return self._prospects[move]

    def with_call(self, prospect: Prospect) -> Prospect:
        """The same move with any call that is due."""
        return self.prospect(prospect.move._replace(call=True))

    def loss(self, prospect: Prospect) -> float:
        """The chance of winning the round that it gives up."""
        return max(0.0, self.best.chance - prospect.chance)

    def cost(self, prospect: Prospect) -> float:
        """The part of the loss that the match does not make up for. Declining to stall costs nothing."""
        return min(self._shortfall(prospect, self.best_play), self._shortfall(prospect, self.best))

    @property
    def random_cost(self) -> float:
        """What a play picked at random would cost. Needless draws are left out: avoiding them is no skill."""
        return fmean([self.cost(self.prospect(move)) for move in self.moves if move.cards] or [0])

    def plain_cost(self, prospect: Prospect) -> float:
        """The part of the cost that rests neither on a guess at other hands nor on waiting for good cards."""
        if not self.best.move.cards:
            return 0.0
        unread = Decision(Observer(self.view, blank(self.view)))
        second_opinion = self._shortfall(unread.prospect(prospect.move), unread.prospect(self.best.move))
        return min(self.cost(prospect), second_opinion)

    def _shortfall(self, worse: Prospect, better: Prospect) -> float:
        in_match = (better.standing - worse.standing) / self._stake
        return max(0.0, min(better.chance - worse.chance, in_match))

    def _followed_up(self, move: Move) -> Prospect:
        ways = [Prospect(move, choice, *self._value(choice)) for choice in choices_from(self.view, [move])]
        return max(ways, key=lambda way: way.standing)

    def _uncalled(self, move: Move) -> Prospect:
        view, called = self.view, self.prospect(move._replace(call=True))
        unseen = self.observer.sets.cards(self.observer.unseen)
        count = min(view.rules.call_penalty, len(unseen))
        rng = Random(f"{sorted(view.hand)}{view.discards}")
        hands = [(*called.choice.hand, *rng.sample(unseen, count)) for _ in range(SAMPLES)]
        values = [self._value(called.choice._replace(hand=hand)) for hand in hands]
        chance, standing = map(fmean, zip(*values, strict=True))
        # Two more cards can help a hand, but they are never a reason to skip a call.
        return Prospect(move, called.choice, min(chance, called.chance), min(standing, called.standing))

    def _value(self, choice: Choice) -> tuple[float, float]:
        if not choice.hand:
            return 1.0, 1.0
        found = self.estimate(choice)
        return calibration.chance(self.view, found), share(found.standing)

    @cached_property
    def _stake(self) -> float:
        """How far winning this round rather than losing it moves the seat's standing."""
        view, seat = self.view, self.observer.seat

        def standing(winner: int) -> float:
            return worth(view.rules, view.round, usual_scores(view.rules, view.scores, winner), seat)

        return max(LEAST_STAKE, standing(seat) - standing(self.observer.rival))
