"""What a good player scores with a day's cards."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from games.bots import HARD_VERSION
from games.daily.models import PLAYOUTS, DailyDeal


class Spread(NamedTuple):
    """The median of some scores, and the ends of their middle half."""

    low: int
    middle: int
    high: int

    @classmethod
    def of(cls, scores: Iterable[int]) -> "Spread":
        ranked = sorted(scores)
        return cls(*(ranked[len(ranked) * quarters // 4] for quarters in (1, 2, 3)))

    def __str__(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}–{self.high}"


@dataclass(frozen=True)
class Par:
    total: Spread
    rounds: list[Spread]

    @property
    def varied(self) -> bool:
        return self.total.low < self.total.high

    def describe(self, score: int) -> str:
        """A gap inside the spread is no more than luck, so it gets no figure."""
        gap = score - self.total.middle
        if not gap:
            return "level with par"
        if self.total.low <= score <= self.total.high:
            return "about par"
        return f"{abs(gap)} {'over' if gap > 0 else 'under'} par"

    def squares(self, points: Iterable[int]) -> str:
        """A coloured square for each round against par. They can be shared, since they show no card."""
        return "".join(
            "🟩" if scored < par.low or (self.varied and not scored) else "🟨" if scored <= par.high else "🟥"
            for scored, par in zip(points, self.rounds, strict=True)
        )


def par_of(deal: DailyDeal, bot_version: str = HARD_VERSION) -> Par | None:
    """None until it is worked out. If an upgrade left that version unfinished, today's bot gives par."""
    for version in (bot_version, HARD_VERSION):
        if len(matches := deal.playouts.get(version, ())) >= PLAYOUTS:
            rounds = [Spread.of(points) for points in zip(*matches, strict=True)]
            return Par(Spread.of(map(sum, matches)), rounds)
    return None
