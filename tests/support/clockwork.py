"""A live table with no database, on a clock that the test turns."""

from dataclasses import replace

from games.engine import DURBAN
from games.live.play.change import Change
from games.live.play.position import Terms, opening
from games.models import TimeControl


class Table:
    def __init__(self, bots=("", ""), timer=15, seed="1" * 64, **options):
        people = frozenset(seat for seat, level in enumerate(bots) if not level)
        self.terms = Terms(1, 1, "slug", replace(DURBAN, **options), seed, TimeControl(timer), bots, people)
        self.position, self.entries, self.now = opening(self.terms), [], 100.0
        self.do(Change.deal)

    def do(self, decide, *args, after=0.0):
        self.now += after
        change = Change(self.position, self.now)
        decide(change, *args)
        self.position = change.position
        self.entries += change.entries
        return [entry.kind for entry in change.entries]

    def move(self, text, after=0.0):
        return self.do(Change.move, self.position.state.turn, self.position.moves, text, after=after)

    def wait(self, late=0.0, last_outage_at=0.0):
        """Let whatever is due happen."""
        self.now = max(self.now, self.position.due) + late
        return self.do(Change.keep_time, last_outage_at)

    def play_until(self, wanted):
        while not wanted(self.position):
            self.do(Change.step, "player")
