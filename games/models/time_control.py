"""How long a turn is. Times are Unix times, in seconds."""

from collections.abc import Iterable
from dataclasses import dataclass

DAY = 24 * 60 * 60
# An untimed match is stopped once a turn has lasted this long.
IDLE_LIMIT = 7 * DAY
# A timeout later than this means that no server was watching, so it is not the player's fault.
LATE = 1.5
# A turn of days gets back what it lost to an outage only if that is at least this much.
LEAST_TIME_OWED = 30 * 60


@dataclass(frozen=True, slots=True)
class TimeControl:
    seconds: int | None  # None at an untimed table

    def __str__(self) -> str:
        if self.seconds is None:
            return "no timer"
        if not self.slow:
            return f"{self.seconds} s a turn"
        return "a day a turn" if self.seconds == DAY else f"{self.seconds // DAY} days a turn"

    @property
    def timed(self) -> bool:
        return self.seconds is not None

    @property
    def slow(self) -> bool:
        """Turns last days, so nobody is expected to keep the table open."""
        return self.seconds is not None and self.seconds >= DAY

    @property
    def brisk(self) -> bool:
        """Turns last seconds, so something is always about to be due."""
        return self.timed and not self.slow

    def due(self, began: float) -> float:
        """When a turn that began then runs out."""
        return began + (self.seconds or IDLE_LIMIT)

    def owes_a_fresh_turn(self, began: float, due: float, now: float, last_outage_at: float) -> bool:
        """Whether an outage, however short, or a jump of the system clock cut into a brisk turn."""
        return self.brisk and (began < last_outage_at or not began - LATE <= now <= due + LATE)

    def time_owed(self, began: float, outages: Iterable[tuple[float, float]]) -> float:
        """What long outages, each given as its start and end, have taken from a turn of days."""
        lost = (end - max(start, began) for start, end in outages)
        return 0.0 if self.brisk else sum(seconds for seconds in lost if seconds >= LEAST_TIME_OWED)
