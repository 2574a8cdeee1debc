"""Laying a bracket out for a page. It makes no queries."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil
from typing import NamedTuple

from games.league.formats.knockout.bracket import Bracket
from games.league.formats.knockout.games import Heat, Line

# A game with more tables than this is crowded, and the event's page shows only a few of them.
CROWDED = 8
FEW = 4
# A television's columns and their lines, from the largest type down. A table takes a line for its heading.
# static/league/knockout/television.css knows these numbers of lines.
GRIDS = ((4, 10), (5, 15), (6, 20))
COLUMNS_A_GAME = 4


class Box(NamedTuple):
    """A table as it is drawn: one that was seated, one of the next draw, or empty seats."""

    number: int
    size: int
    lines: Sequence[Line] = ()
    heat: Heat | None = None
    own: bool = False

    @property
    def open_seats(self) -> range:
        return range(self.size - len(self.lines))

    @property
    def tied(self) -> bool:
        return any(line.on_seed for line in self.lines)


@dataclass
class Stage:
    """A game as it is drawn."""

    number: int
    name: str
    boxes: list[Box]
    absent: Sequence[Line] = ()
    unopposed: Sequence[Line] = ()
    seated: bool = False
    current: bool = False
    columns: int = 1
    shown: list[Box] = field(init=False)

    def __post_init__(self) -> None:
        # Many empty tables say no more than their number does.
        self.shown = self.boxes if len(self.boxes) <= FEW or self.named else []

    @property
    def named(self) -> bool:
        return any(box.lines for box in self.boxes)

    @property
    def players(self) -> int:
        return sum(box.size for box in self.boxes)

    @property
    def crowded(self) -> bool:
        return self.named and len(self.boxes) > CROWDED

    @property
    def left_off(self) -> int:
        return len(self.boxes) - len(self.shown)

    @property
    def table_rows(self) -> int:
        return 1 + max((box.size for box in self.boxes), default=0)


class Screen(NamedTuple):
    stages: list[Stage]
    columns: int
    rows: int

    @property
    def whole_game(self) -> bool:
        return not any(stage.left_off for stage in self.stages if stage.current)


def whole(bracket: Bracket, player_id: int | None = None) -> list[Stage]:
    def box(number: int, lines: Sequence[Line], heat: Heat | None = None) -> Box:
        return Box(number, len(lines), lines, heat, any(line.player.pk == player_id for line in lines))

    stages = []
    for game in bracket.games:
        boxes = [box(heat.number, heat.lines, heat) for heat in game.tables]
        stages.append(Stage(game.number, game.name, boxes, game.absent, game.unopposed, seated=True))
    for coming in bracket.to_come:
        if bracket.draw and coming == bracket.to_come[0]:
            boxes = [box(number, lines) for number, lines in enumerate(bracket.draw, 1)]
        else:
            boxes = [Box(number, size) for number, size in enumerate(coming.sizes, 1)]
        stages.append(Stage(coming.number, coming.name, boxes))
    if latest := [stage for stage in stages if stage.named or stage.unopposed]:
        latest[-1].current = True
    return stages


def in_brief(bracket: Bracket, player_id: int | None) -> list[Stage]:
    """Of a crowded game, the player's own table and the first few others."""
    stages = whole(bracket, player_id)
    for stage in stages:
        if stage.crowded:
            stage.shown = sorted(stage.boxes, key=lambda box: not box.own)[:FEW]
    return stages


def for_a_television(bracket: Bracket) -> Screen:
    """In the largest type that shows every game, or else the smallest."""
    games = len(bracket.games) + len(bracket.to_come)
    screens = [_screen(whole(bracket), *grid) for grid in GRIDS]
    return next((one for one in screens if len(one.stages) == games and one.whole_game), screens[-1])


def _screen(stages: list[Stage], columns: int, rows: int) -> Screen:
    """The current game, and as many of those after it and then before it as there is room for."""
    for stage in stages:
        in_a_column = rows // stage.table_rows
        stage.shown = stage.shown[: in_a_column * COLUMNS_A_GAME]
        stage.columns = max(1, ceil(len(stage.shown) / in_a_column))
    now = next((index for index, stage in enumerate(stages) if stage.current), 0)
    first, last = now, now + 1
    while last < len(stages) and _columns(stages[first : last + 1]) <= columns:
        last += 1
    while first and _columns(stages[first - 1 : last]) <= columns:
        first -= 1
    return Screen(stages[first:last], _columns(stages[first:last]), rows)


def _columns(stages: list[Stage]) -> int:
    return sum(stage.columns for stage in stages)
