"""The geometry of the graphs. Every place is a percentage of the width, or of the height from the top."""

from collections.abc import Iterable
from typing import NamedTuple

from games import coach
from games.engine import Rules
from games.engine.sides import side_of, sides
from games.reviews.progress import FORM_MATCHES, Progress
from games.text.review import GRADE_OF

# A line through fewer says nothing of a trend.
FEWEST_POINTS = 5


class Dot(NamedTuple):
    x: str
    y: str
    grade: str = ""


class RoundGraph(NamedTuple):
    number: int
    # The replay's frames: the round's deal, and its last move.
    first: int
    last: int
    won: bool | None  # by the seat's side, or None if nobody went out
    line: str
    marks: list[Dot]  # the slips and finds


class AccuracyChart(NamedTuple):
    line: str
    dots: list[Dot]  # the matches that have a verdict
    floor: int
    # The line's ends.
    first: int
    last: int

    @property
    def middle(self) -> int:
        return (self.floor + 100) // 2


def frame_after(at: int, round_number: int) -> int:
    """The replay has a frame for each move, and one for each deal."""
    return at + round_number


def round_graphs(findings: coach.Findings, rules: Rules, seat: int) -> list[RoundGraph]:
    notable = {item["at"]: GRADE_OF[item["label"]] for item in findings["moves"] if item["kind"]}
    graphs = []
    for played in findings["rounds"]:
        number, first, length = played["round"], played["first"], played["end"] - played["first"]
        dots = [
            _dot((point["at"] + 1 - first) / length, point["chance"], notable.get(point["at"], ""))
            for point in played["chances"][seat]
        ]
        line = [_dot(0, 1 / len(sides(rules, len(findings["seats"])))), *dots]
        won = None if played["winner"] is None else played["winner"] in side_of(rules, seat)
        if played["finished"]:
            line.append(_dot(1, bool(won)))
        deal = frame_after(first, number) - 1
        marks = [dot for dot in dots if dot.grade]
        graphs.append(RoundGraph(number, deal, deal + length, won, _points(line), marks))
    return graphs


def accuracy_chart(progress: Progress) -> AccuracyChart | None:
    """None until there are enough results."""
    matches = progress.matches
    forms = (progress.form_after(index + 1).accuracy for index in range(len(matches)))
    line = {index: form for index, form in enumerate(forms) if form is not None}
    if len(matches) < FORM_MATCHES or len(line) < FEWEST_POINTS:
        return None
    judged = {index: match.accuracy for index, match in enumerate(matches) if match.verdict}
    floor = min(50, int(min(*line.values(), *judged.values())) // 10 * 10)

    def dots(values: dict[int, float]) -> list[Dot]:
        return [
            _dot((index + 0.5) / len(matches), (value - floor) / (100 - floor))
            for index, value in values.items()
        ]

    first, *_, last = map(int, line.values())
    return AccuracyChart(_points(dots(line)), dots(judged), floor, first, last)


def _dot(across: float, up: float, grade: str = "") -> Dot:
    return Dot(f"{100 * across:.1f}", f"{100 - 100 * up:.1f}", grade)


def _points(dots: Iterable[Dot]) -> str:
    return " ".join(f"{dot.x},{dot.y}" for dot in dots)
