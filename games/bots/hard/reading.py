"""Who is with a seat, who is against it, and what each of them may hold."""

from games.bots.hard.choices import seat_on_turn
from games.bots.hard.memory import Memory
from games.bots.hard.odds import Odds
from games.engine import View
from games.engine.sides import partner_of

# A player with this many cards or fewer is nearly out.
NEARLY_OUT = 2


class Reading:
    """One seat's reading of the table on its turn."""

    def __init__(self, view: View, memory: Memory) -> None:
        self.view, self.seat, self.sets, self.tells = view, seat_on_turn(view), memory.sets, memory.tells
        self.unseen = self.sets.all & ~self.sets.of(view.hand + view.discards)
        self.partner = partner_of(view.rules, self.seat)
        self.others = [other for other in range(len(view.counts)) if other != self.seat]
        self.opponents = [other for other in self.others if other != self.partner]
        self._odds: dict[int, Odds] = {}
        self._guesses: dict[int, Odds] = {}

    def odds(self, seat: int) -> Odds:
        if seat not in self._odds:
            self._odds[seat] = Odds(self.tells[seat].hand, self.unseen)
        return self._odds[seat]

    def guess(self, seat: int) -> Odds:
        """Sharper than `odds`, and right only about players with the usual habits."""
        if seat not in self._guesses:
            self._guesses[seat] = Odds(self.tells[seat].guess, self.unseen)
        return self._guesses[seat]

    def opponent_from(self, seat: int, direction: int) -> int:
        """The first opponent at or after that seat."""
        players = len(self.view.counts)
        return (seat if seat % players in self.opponents else seat + direction) % players

    @property
    def rival(self) -> int:
        """The opponent with the fewest cards."""
        return min(self.opponents, key=self.view.counts.__getitem__)
