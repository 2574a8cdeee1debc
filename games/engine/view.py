"""What one seat may know, and what it may do. Pages and bots get this, never the state."""

from typing import NamedTuple

from games.engine.cards import JOKER, RANK, SUIT, Card, Suit
from games.engine.events import Event
from games.engine.rules import Power, Rules
from games.engine.state import State


class View(NamedTuple):
    rules: Rules
    seat: int | None  # None for a spectator
    round: int
    scores: tuple[int, ...]
    hand: tuple[Card, ...]
    counts: tuple[int, ...]
    stock: int
    discards: tuple[Card, ...]
    suit: Suit
    turn: int | None
    direction: int
    penalty: int
    drawn: Card | None  # only in the view of the seat that drew it
    history: tuple[Event, ...]

    @property
    def top(self) -> Card:
        return self.discards[-1]

    @property
    def my_turn(self) -> bool:
        return self.seat is not None and self.seat == self.turn

    @property
    def playable(self) -> tuple[Card, ...]:
        """The distinct cards that may lead now."""
        return tuple(filter(self.may_lead, dict.fromkeys(self.hand))) if self.my_turn else ()

    @property
    def can_draw(self) -> bool:
        """R8, R11."""
        if not self.my_turn or self.drawn:
            return False
        if self.penalty:
            return True
        nothing_to_draw = not self.stock and len(self.discards) == 1
        return not ((self.rules.must_play or nothing_to_draw) and self.playable)

    @property
    def can_pass(self) -> bool:
        return self.drawn is not None and not self.rules.must_play

    def may_lead(self, card: Card) -> bool:
        if self.drawn:
            return card == self.drawn
        if len(self.hand) == 1 and not self.rules.power_finish and self.rules.power[card]:
            return False
        return fits(self.rules, card, self.discards[-1], self.suit, self.penalty)

    def must_call(self, played: int = 1) -> bool:
        """Whether a play of that many cards must carry a call (R18)."""
        return not self.drawn and self.rules.call_due(len(self.hand) - played)


def fits(rules: Rules, card: Card, top: Card, suit: Suit, penalty: int = 0) -> bool:
    """Whether the card may go on the pile, whatever else is in the hand (R5, R11, R12, R27, R28)."""
    power = rules.power[card]
    if penalty:
        if power is Power.BLOCK:
            return rules.ace_block == "any" or SUIT[card] == suit
        if power is Power.TAKE:
            return top != JOKER or rules.joker_stacking == "mixed"
        if power is Power.JOKER:
            return rules.joker_stacking == "mixed" or (rules.joker_stacking == "joker" and top == JOKER)
        return power is Power.WILD and rules.wild_block
    if power is Power.WILD:
        return rules.wild_on_wild or RANK[top] != rules.wild
    return card == JOKER or SUIT[card] == suit or RANK[card] == RANK[top]


def view_of(state: State, seat: int | None) -> View:
    return View(
        state.rules,
        seat,
        state.round,
        state.scores,
        () if seat is None else state.hands[seat],
        tuple(map(len, state.hands)),
        len(state.stock),
        state.discards,
        state.suit,
        state.turn,
        state.direction,
        state.penalty,
        state.drawn if seat == state.turn else None,
        state.history,
    )
