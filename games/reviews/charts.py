"""The geometry of the graphs. Every place is a percentage of the width, or of the height from the top."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games import coach
from games.reviews.progress import Progress


class Dot(NamedTuple):
    x: str
    y: str
    label: str = ""


class RoundGraph(NamedTuple):
    number: int
    # The replay's frames: the round's deal, and its last move.
    first: int
    last: int
    winner: int | None
    line: str
    marks: list[Dot]  # the slips and finds


class AccuracyChart(NamedTuple):
    line: str
    dots: list[Dot]
    floor: int

    @property
    def middle(self) -> int:
        return (self.floor + 100) // 2


def frame_after(at: int, round_number: int) -> int:
    """The replay has a frame for each move, and one for each deal."""
    return at + round_number


def round_graphs(findings: coach.Findings, seat: int) -> list[RoundGraph]:
    notable = {item["at"]: item["label"] for item in findings["moves"] if item["kind"]}
    graphs = []
    for played in findings["rounds"]:
        number, first, length = played["round"], played["first"], played["end"] - played["first"]
        dots = [
            _dot((point["at"] + 1 - first) / length, point["chance"], notable.get(point["at"], ""))
            for point in played["chances"][seat]
        ]
        line = [_dot(0, 1 / len(findings["seats"])), *dots]
        if played["finished"]:
            line.append(_dot(1, played["winner"] == seat))
        deal = frame_after(first, number) - 1
        marks = [dot for dot in dots if dot.label]
        graphs.append(RoundGraph(number, deal, deal + length, played["winner"], _points(line), marks))
    return graphs


def accuracy_chart(progress: Progress) -> AccuracyChart:
    floor = min(50, int(min(progress.accuracies)) // 10 * 10)

    def dots(values: Sequence[float]) -> list[Dot]:
        return [
            _dot((index + 0.5) / len(values), (value - floor) / (100 - floor))
            for index, value in enumerate(values)
        ]

    return AccuracyChart(_points(dots(progress.form)), dots(progress.accuracies), floor)


def _dot(across: float, up: float, label: str = "") -> Dot:
    return Dot(f"{100 * across:.1f}", f"{100 - 100 * up:.1f}", label)


def _points(dots: Iterable[Dot]) -> str:
    return " ".join(f"{dot.x},{dot.y}" for dot in dots)
