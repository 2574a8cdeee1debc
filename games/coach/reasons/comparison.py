"""Two moves side by side, and the form that a reason for one of them takes."""

from typing import Any, NamedTuple

from games.bots.hard.cardsets import CardSet
from games.bots.hard.choices import Choice, after_move
from games.bots.hard.outlook import Observer
from games.coach.reasons.evidence import Sighting, drew_on
from games.engine.cards import Suit


class Merit(NamedTuple):
    """Something true of the better move."""

    name: str  # a key of text.advice.REASONS
    facts: dict[str, Any]  # what its sentence needs
    topics: str = ""  # the Outlook fields through which the network sees it, separated by spaces
    about: int | None = None
    shown_by: tuple[int, ...] = ()  # moves, counted from the round's first


class Comparison:
    """Facts come from `ours` and `theirs`, the tables after each first move, which is all a player sees."""

    def __init__(self, observer: Observer, better: Choice, worse: Choice) -> None:
        self.observer, self.better, self.worse = observer, better, worse
        self.view, self.rules, self.sets = observer.view, observer.view.rules, observer.sets
        self.move, self.other = better.moves[0], worse.moves[0]
        self.ours, self.theirs = after_move(self.view, self.move), after_move(self.view, self.other)
        self.partner, self.opponents = observer.partner, observer.opponents
        self.neighbour = (observer.seat + self.view.direction) % len(self.view.counts)  # after a plain card

    @property
    def goes_again(self) -> bool:
        return self.ours.turn == self.observer.seat

    def plays_before_us(self, seat: int) -> bool:
        """After the better move, if nobody then skips or reverses."""
        ours, players = self.ours, len(self.view.counts)
        theirs, own = ((one - ours.turn) * ours.direction % players for one in (seat, self.observer.seat))
        return theirs < own

    def lacks(self, seat: int, suit: Suit) -> Sighting | None:
        """The seat's draw on that suit, if it probably still has none."""
        observer = self.observer
        if observer.tells[seat].bluffs or observer.odds(seat).holds(self.sets.suit[suit]) >= 0.5:
            return None
        return drew_on(self.view, seat, suit)

    def held(self, table: Choice, cards: CardSet) -> int:
        return (self.sets.of(table.hand) & cards).bit_count()

    def unseen(self, cards: CardSet) -> int:
        return (self.observer.unseen & cards).bit_count()

    def to_take(self, wanted: int, played: int) -> int:
        """A penalty is cut short when the cards run out (R9)."""
        return min(wanted, self.view.stock + len(self.view.discards) + played - 1)
