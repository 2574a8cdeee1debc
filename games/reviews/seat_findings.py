"""One seat's part of a stored review, worded with today's names."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from games import coach
from games.engine.record import as_record
from games.engine.sides import partner_of
from games.models import Match, Participant
from games.reviews.charts import RoundGraph, frame_after, round_graphs
from games.reviews.moments import Judged, Moment, moments_at
from games.text.moves import move_name
from games.text.review import GRADES


@dataclass(frozen=True)
class SeatFindings:
    match: Match
    seats: list[Participant]
    seat: int

    @property
    def findings(self) -> coach.Findings:
        findings: coach.Findings = self.match.review.findings
        return findings

    @property
    def figures(self) -> coach.SeatSummary:
        return self.findings["seats"][self.seat]

    @property
    def partner(self) -> Participant | None:
        seat = partner_of(self.match.rules, self.seat)
        return None if seat is None else self.seats[seat]

    @cached_property
    def judged(self) -> dict[int, Judged]:
        names = [seat.name for seat in self.seats]
        return {
            item["at"]: Judged(item, names) for item in self.findings["moves"] if item["seat"] == self.seat
        }

    @property
    def grades(self) -> list[tuple[str, int]]:
        counts = Counter(judged.grade for judged in self.judged.values())
        return [(grade, counts[grade]) for grade in GRADES]

    @cached_property
    def ranked_moments(self) -> list[int]:
        """The first is the lesson."""
        return sorted(self.figures["moments"], key=lambda at: self.judged[at].importance, reverse=True)

    def moments(self, indexes: Collection[int]) -> list[tuple[Moment, Judged]]:
        return [(one, self.judged[one.at]) for one in moments_at(as_record(self.match.record()), indexes)]

    @property
    def graphs(self) -> list[RoundGraph]:
        return round_graphs(self.findings, self.match.rules, self.seat)

    @property
    def readings(self) -> list[dict[str, Any]]:
        """What the graph's script says at each of the seat's moves."""
        return [
            {"frame": frame_after(point["at"], played["round"]), "chance": round(100 * point["chance"])}
            | _comment(self.judged.get(point["at"]))
            for played in self.findings["rounds"]
            for point in played["chances"][self.seat]
        ]


def _comment(judged: Judged | None) -> dict[str, Any]:
    if judged is None:
        return {}
    better = f"Better: {move_name(judged.best.move)}. " if judged.slip else ""
    return {
        "grade": judged.grade,
        "name": GRADES[judged.grade],
        "why": better + judged.reason,
        "marked": judged.verdict["kind"] is not None,
    }
