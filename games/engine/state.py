"""The whole position, hidden cards included. Only the engine and finished matches may look at it."""

from typing import NamedTuple

from games.engine.cards import Card, Suit
from games.engine.events import Event
from games.engine.rules import Rules


class State(NamedTuple):
    rules: Rules
    seed: str
    round: int
    scores: tuple[int, ...]
    hands: tuple[tuple[Card, ...], ...]
    stock: tuple[Card, ...]  # top first
    discards: tuple[Card, ...]  # in the order played
    suit: Suit
    turn: int | None  # None once the match is over
    direction: int = 1
    penalty: int = 0
    drawn: Card | None = None  # awaiting play or pass
    shuffles: int = 0  # made in this round (R25)
    moves: int = 0  # made in this round (R22)
    history: tuple[Event, ...] = ()  # this round's

    @property
    def top(self) -> Card:
        return self.discards[-1]

    @property
    def over(self) -> bool:
        return self.turn is None

    def __repr__(self) -> str:
        # Keeps the seed and the hands out of logs and error pages.
        return f"<State round {self.round}, move {self.moves}, turn {self.turn}>"
