"""What a move did. Events hold only what the whole table may know."""

from dataclasses import dataclass
from typing import TypeAlias

from games.engine.cards import Card, Suit


@dataclass(frozen=True, slots=True)
class Dealt:
    round: int
    top: Card


@dataclass(frozen=True, slots=True)
class Played:
    seat: int
    cards: tuple[Card, ...]
    named: Suit | None


@dataclass(frozen=True, slots=True)
class Drew:
    """An ordinary draw. With `playable`, the last card drawn awaits play or `pass`. Else the turn is over.

    Where a drawn card may not be played (R29), `playable` is false whatever was drawn, since that is secret.
    """

    seat: int
    count: int
    playable: bool


@dataclass(frozen=True, slots=True)
class Kept:
    seat: int


@dataclass(frozen=True, slots=True)
class Threatened:
    """`seat` started or raised a penalty, and `target` now faces all of it."""

    seat: int
    target: int
    penalty: int


@dataclass(frozen=True, slots=True)
class Blocked:
    seat: int
    penalty: int


@dataclass(frozen=True, slots=True)
class TookPenalty:
    """`count` is less than `penalty` when the cards ran out."""

    seat: int
    count: int
    penalty: int


@dataclass(frozen=True, slots=True)
class Skipped:
    seat: int
    skipped: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Reversed:
    """With `again`, the same seat has the next turn (R33)."""

    seat: int
    direction: int
    again: bool = False


@dataclass(frozen=True, slots=True)
class PlaysAgain:
    seat: int


@dataclass(frozen=True, slots=True)
class Called:
    seat: int
    left: int


@dataclass(frozen=True, slots=True)
class MissedCall:
    seat: int
    count: int


@dataclass(frozen=True, slots=True)
class Reshuffled:
    count: int


@dataclass(frozen=True, slots=True)
class RoundEnded:
    """The hands are shown for scoring. `winner` is None when the move limit ended the round (R22).

    With partners, each seat's `points` are its side's (R34).
    """

    round: int
    winner: int | None
    hands: tuple[tuple[Card, ...], ...]
    points: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class MatchEnded:
    scores: tuple[int, ...]
    places: tuple[int, ...]


Event: TypeAlias = (
    Dealt
    | Played
    | Drew
    | Kept
    | Threatened
    | Blocked
    | TookPenalty
    | Skipped
    | Reversed
    | PlaysAgain
    | Called
    | MissedCall
    | Reshuffled
    | RoundEnded
    | MatchEnded
)
