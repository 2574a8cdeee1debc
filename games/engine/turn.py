"""Making a move: the next state and what happened."""

from games.engine import events
from games.engine.cards import SUIT, Card, without
from games.engine.errors import IllegalMove, Reason
from games.engine.events import Event
from games.engine.legality import check, is_same_rank
from games.engine.moves import Move
from games.engine.rules import MOVE_LIMIT, Power
from games.engine.scoring import end_round
from games.engine.shuffle import shuffled
from games.engine.state import State
from games.engine.view import fits, view_of


def apply(state: State, move: Move) -> tuple[State, tuple[Event, ...]]:
    """Make the move for the seat on turn, or raise IllegalMove."""
    seat = state.turn
    if seat is None:
        raise IllegalMove(Reason.MATCH_OVER)
    view = view_of(state, seat)
    check(view, move)
    turn = _Turn(state, seat)
    if move.action == "play":
        turn.play(move, view.must_call(len(move.cards)))
    elif move.action == "pass":
        turn.happened.append(events.Kept(seat))
    elif state.penalty:
        turn.take_penalty()
    else:
        turn.draw()
    after, happened = turn.result(), tuple(turn.happened)
    if not turn.hand or after.moves >= MOVE_LIMIT:
        after, round_end = end_round(after, None if turn.hand else seat)
        happened += round_end
    return after, happened


class _Turn:
    """Scratch space for one checked move. It never outlives `apply`, so states stay immutable."""

    def __init__(self, state: State, seat: int) -> None:
        self.before = state
        self.rules = state.rules
        self.seat = seat
        self.hand = state.hands[seat]
        self.stock = state.stock
        self.discards = state.discards
        self.suit = state.suit
        self.direction = state.direction
        self.penalty = state.penalty
        self.shuffles = state.shuffles
        self.drawn: Card | None = None
        self.steps = 1
        self.happened: list[Event] = []

    def play(self, move: Move, must_call: bool) -> None:
        last = move.cards[-1]
        self.hand = without(self.hand, move.cards)
        self.discards += move.cards
        named = move.suit if self.hand else None
        self.suit = named or SUIT[last] or self.suit
        self.happened.append(events.Played(self.seat, move.cards, named))
        if not self.hand:
            return
        if power := self.rules.power[last]:
            self._act(power, len(move.cards) if is_same_rank(self.rules, move.cards) else 1)
        if must_call and move.call:
            self.happened.append(events.Called(self.seat, len(self.hand)))
        elif must_call:
            self.happened.append(events.MissedCall(self.seat, self._take(self.rules.call_penalty)))

    def draw(self) -> None:
        count, limit = 0, self.rules.draw_limit
        while (limit is None or count < limit) and self._take(1):
            count += 1
            if fits(self.rules, self.hand[-1], self.discards[-1], self.suit):
                if self.rules.play_drawn:
                    self.drawn, self.steps = self.hand[-1], 0
                break
        self.happened.append(events.Drew(self.seat, count, self.drawn is not None))

    def take_penalty(self) -> None:
        self.happened.append(events.TookPenalty(self.seat, self._take(self.penalty), self.penalty))
        self.penalty = 0

    def result(self) -> State:
        before, seat = self.before, self.seat
        return State(
            self.rules,
            before.seed,
            before.round,
            before.scores,
            (*before.hands[:seat], self.hand, *before.hands[seat + 1 :]),
            self.stock,
            self.discards,
            self.suit,
            self._seat_after(self.steps),
            self.direction,
            self.penalty,
            self.drawn,
            self.shuffles,
            before.moves + 1,
            before.history + tuple(self.happened),
        )

    def _act(self, power: Power, times: int) -> None:
        if power is Power.TAKE:
            for _ in range(times):
                doubles = self.penalty and self.rules.stacking == "double"
                self.penalty += self.penalty if doubles else self.rules.take_amount
            self.happened.append(events.Threatened(self.seat, self._seat_after(1), self.penalty))
        elif power is Power.JOKER:
            self.penalty += self.rules.joker_amount
            self.happened.append(events.Threatened(self.seat, self._seat_after(1), self.penalty))
        elif power in (Power.BLOCK, Power.WILD) and self.penalty:
            self.happened.append(events.Blocked(self.seat, self.penalty))
            self.penalty = 0
        elif power is Power.REVERSE and times % 2:
            self.direction = -self.direction
            again = self.rules.reverse_again and len(self.before.hands) == 2
            self.steps = 0 if again else 1
            self.happened.append(events.Reversed(self.seat, self.direction, again))
        elif power is Power.AGAIN:
            self.steps = 0
            self.happened.append(events.PlaysAgain(self.seat))
        elif power is Power.SKIP:
            self.steps += min(times, len(self.before.hands) - 1)
            skipped = tuple(self._seat_after(step) for step in range(1, self.steps))
            self.happened.append(events.Skipped(self.seat, skipped))

    def _seat_after(self, steps: int) -> int:
        return (self.seat + steps * self.direction) % len(self.before.hands)

    def _take(self, wanted: int) -> int:
        """Move up to that many cards from the stock to the hand, and say how many there were (R9)."""
        if wanted > len(self.stock) and len(self.discards) > 1:
            under, self.discards = self.discards[:-1], self.discards[-1:]
            self.stock += shuffled(under, self.before.seed, self.before.round, self.shuffles)
            self.shuffles += 1
            self.happened.append(events.Reshuffled(len(under)))
        taken, self.stock = self.stock[:wanted], self.stock[wanted:]
        self.hand += taken
        return len(taken)
