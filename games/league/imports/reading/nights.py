"""A night's results: a row for each seat, under the columns of `games.csv`."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator
from functools import cache
from typing import NamedTuple

from accounts.spelling import name_key
from games.league.imports.reading import partners
from games.league.imports.reading.sheets import (
    HEAD_ROWS,
    Row,
    Sheet,
    below,
    first_name_first,
    letter,
    says_total,
    whole,
)
from games.league.models.event import SEATS
from games.league.points import scoring
from games.league.points.scoring import MOST_SCORE, Finish
from games.refusals import Refused

NUMBERS = range(32_768)
SCORES = range(MOST_SCORE + 1)
# Each column's headings. A later one is used only if the sheet has no earlier one.
HEADINGS = {
    "game": ("game", "round"),
    "table": ("table",),
    "player": ("player", "player name", "name"),
    "place": ("place", "position"),
    "score": ("score",),
}
# Read only to know our own file's void tables, and those that had bots or partners.
OWN_COLUMNS = ("match", "points")
NEEDED = "A night needs the columns game, table, player, and score or place."


class Seat(NamedTuple):
    row: Row
    name: str
    key: str
    finish: Finish | None = None  # none at a void table
    points: int | None = None


class Table(NamedTuple):
    game: int
    number: int
    seats: list[Seat]

    @property
    def void(self) -> bool:
        return self.seats[0].finish is None


class Night(NamedTuple):
    tables: list[Table]  # in order. Their games count from 1, with no gaps
    notes: list[str]

    @property
    def games(self) -> int:
        return self.tables[-1].game

    @property
    def seats(self) -> list[Seat]:
        """In the sheet's order."""
        return sorted((seat for table in self.tables for seat in table.seats), key=lambda s: s.row.number)


Columns = dict[str, int]


def header_of(sheet: Sheet) -> Row | None:
    """One that lacks a column counts too, so that it is refused and not read as a season's table."""
    best = max(sheet.rows[:HEAD_ROWS], key=_columns_named)
    return best if _columns_named(best) >= 3 else None


def read(sheet: Sheet, members: Container[str] = ()) -> Night:
    header = header_of(sheet)
    if header is None:
        first = sheet.rows[0]
        raise first.fault(f"“{', '.join(first.cells[:8])}” is no header, and none follows it. {NEEDED}")
    columns = _columns(header)
    notes: list[str] = []
    seated = defaultdict(list)
    for game, number, seat in _seats(below(sheet, header), columns, members, notes):
        seated[game, number].append(seat)
    tables = [Table(*where, seats) for where, seats in sorted(seated.items())]
    for table in tables:
        _check_no_partners(table, columns)
    check_once_a_game(tables)
    tables = [_with_result(table, columns) for table in tables if not _only_bots(table, columns, notes)]
    if all(table.void for table in tables):
        raise Refused(f"There are no results under the header in row {header.number}.")
    notes += _other_points(tables, columns)
    games = {game: count for count, game in enumerate(sorted({table.game for table in tables}), 1)}
    if any(game != count for game, count in games.items()):
        notes.append("The games are numbered again from 1, in the same order.")
    return Night([table._replace(game=games[table.game]) for table in tables], notes)


def check_once_a_game(tables: list[Table]) -> None:
    first: dict[tuple[int, str], Seat] = {}
    for table in tables:
        for seat in table.seats:
            if (other := first.setdefault((table.game, seat.key), seat)) is not seat:
                early, late = sorted((seat, other), key=lambda one: one.row.number)
                raise late.row.fault(
                    f"“{late.name}” is in game {table.game} twice: see row {early.row.number}."
                )


def _headings(row: Row) -> list[str]:
    return [re.sub(r"( no| nr| number)?\W*$", "", cell.lower().replace("_", " ")) for cell in row.cells[:500]]


def _columns_named(row: Row) -> int:
    headings = set(_headings(row))
    named = {column for column, names in HEADINGS.items() if headings.intersection(names)}
    return len(named) - ({"place", "score"} <= named)


def _columns(header: Row) -> Columns:
    headings = _headings(header)
    columns = {name: headings.index(name) for name in OWN_COLUMNS if name in headings}
    for column, names in HEADINGS.items():
        used = next((name for name in names if name in headings), None)
        found = [index for index, heading in enumerate(headings) if heading == used]
        if len(found) > 1:
            both = " and ".join(map(letter, found[:2]))
            raise header.fault(f"columns {both} are both “{header.cell(found[1])}”. Rename or delete one.")
        if found:
            columns[column] = found[0]
    for either in (["game"], ["table"], ["player"], ["score", "place"]):
        if columns.keys().isdisjoint(either):
            raise header.fault(f"there is no “{'” or “'.join(either)}” column. {NEEDED}")
    return columns


def _seats(
    rows: list[Row], columns: Columns, members: Container[str], notes: list[str]
) -> Iterator[tuple[int, int, Seat]]:
    """Each with its game and table. An empty game or table is the one above, as a merged cell reads."""
    game = table = None
    key = cache(name_key)
    sums = [0]  # of the scores so far, at each change of table and now
    for row in rows:
        in_game, at_table, name, place, score = (row.cell(columns.get(column)) for column in HEADINGS)
        unlabelled = score and not (in_game or at_table or name) and sums[-1] - (whole(score) or 0) in sums
        if unlabelled or says_total(name, members) or says_total(in_game) or says_total(at_table):
            notes.append(f"Row {row.number} is left out: it holds totals.")
            continue
        if not name and (place or score):
            raise row.fault(f"the result “{place or score}” has no player.")
        if not name and any(text and whole(_bare(text)) is None for text in (in_game, at_table)):
            continue  # a footnote
        before = game, table
        game = row.whole(_bare(in_game), "game", NUMBERS) if in_game else game
        table = row.whole(_bare(at_table), "table", NUMBERS) if at_table else table
        if (game, table) != before:
            sums.append(sums[-1])
        if name:
            if game is None or table is None:
                raise row.fault(f"“{name}” has no {'game' if game is None else 'table'}.")
            sums[-1] += whole(score) or 0
            name = first_name_first(name)
            yield game, table, Seat(row, name, key(name))


def _bare(text: str) -> str:
    """Without its word, and with a letter as its number: Game 2 and Table B are both 2."""
    text = re.sub(r"(?i)^(game|round|table) ?(?=.)", "", text)
    return str(ord(text.upper()) - ord("A") + 1) if re.fullmatch("[A-Za-z]", text) else text


def _played_online(table: Table, columns: Columns) -> bool:
    """Our own file names each table's match, and has no rows for its bots."""
    return bool(re.fullmatch(r"[\w-]{6,}", table.seats[0].row.cell(columns.get("match"))))


def _check_no_partners(table: Table, columns: Columns) -> None:
    wanted = [columns.get(name) for name in partners.Cells._fields]
    rows = [partners.Cells(*map(seat.row.cell, wanted)) for seat in table.seats]
    if partners.has_partners(rows, online=_played_online(table, columns)):
        raise table.seats[0].row.fault(partners.WHY_NOT)


def _other_points(tables: list[Table], columns: Columns) -> list[str]:
    """Our own file's points may have come from bots, a leaver or a format that its rows do not show."""
    if not columns.keys() >= set(OWN_COLUMNS):
        return []
    for seat in (seat for table in tables if not table.void for seat in table.seats):
        if (written := whole(seat.row.cell(columns["points"]))) not in (None, seat.points):
            return [
                "Points are worked out afresh, as for a league night, and some differ from the file’s: "
                f"in row {seat.row.number}, “{seat.name}” gets {seat.points}, not {written}."
            ]
    return []


def _only_bots(table: Table, columns: Columns, notes: list[str]) -> bool:
    if alone := len(table.seats) == 1 and _played_online(table, columns):
        seat = table.seats[0]
        notes.append(f"Row {seat.row.number} is left out: “{seat.name}” played only bots there.")
    return alone


def _with_result(table: Table, columns: Columns) -> Table:
    seats, where = table.seats, f"game {table.game}, table {table.number}"
    if len(seats) not in SEATS:
        odd = seats[:5][-1]
        count = "the only player" if len(seats) == 1 else f"the fifth of {len(seats)} players"
        raise odd.row.fault(f"“{odd.name}” is {count} in {where}. A table has 2 to 4.")
    # People are placed among themselves, but their places may have been among bots too.
    last = SEATS[-1] if _played_online(table, columns) else len(seats)
    places = [_number(seat.row, columns, "place", range(1, last + 1)) for seat in seats]
    scores = [_number(seat.row, columns, "score", SCORES) for seat in seats]
    what, deciding = ("place", places) if any(places) or "score" not in columns else ("score", scores)
    given = [number for number in deciding if number is not None]
    if not given and all(seat.row.cell(columns.get("points")) == "0" for seat in seats):
        return table  # void, as our own file writes it
    if len(given) < len(seats):
        lacking = seats[deciding.index(None)]
        others = "though others there have" if given else "and nor has anyone else there"
        raise lacking.row.fault(f"“{lacking.name}” has no {what} in {where}, {others}.")
    if what == "score":
        finishes = scoring.by_scores(given)
    else:
        finishes = scoring.by_places(given, () if None in scores else scores)
    order = [finish.place for finish in finishes]
    return table._replace(
        seats=[
            seat._replace(finish=finish, points=scoring.table_points(finish.place, order))
            for seat, finish in zip(seats, finishes, strict=True)
        ]
    )


def _number(row: Row, columns: Columns, column: str, allowed: range) -> int | None:
    text = row.cell(columns.get(column))
    if column == "place":
        text = re.sub(r"(?i)^[=t]?(\d)(st|nd|rd|th)?=?$", r"\1", text)
    return row.whole(text, column, allowed) if text else None
