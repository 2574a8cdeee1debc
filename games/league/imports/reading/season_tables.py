"""A season's table: a column of names and one of points, among any others."""

import re
from collections.abc import Container
from typing import NamedTuple

from accounts.spelling import name_key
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
from games.refusals import Refused

POINTS = range(-99_999, 1_000_000)
MOST_COLUMNS = 200
# The likeliest first.
NAME_HEADINGS = (r"(player|member|full)? ?name|players?|members?|naam|speler", r".*\b(name|player)\b.*")
POINTS_HEADINGS = (
    r"(grand |season )?(total|totaal)( points| pts)?|points total",
    r"points|pts|punte",
    r"(?!.*(played|games|won|wins)).*\b(total|points|pts|score)\b.*",
)
NOT_POINTS = r"(?!total).*\b(rank|pos|position|place|played|won|wins|average|avg|phone|cell|no)\b.*|#"


class Line(NamedTuple):
    row: Row
    name: str
    key: str
    points: int


class SeasonTable(NamedTuple):
    lines: list[Line]
    notes: list[str]


def header_of(sheet: Sheet) -> Row | None:
    """The first row that names a column, or else the last that has several words and no numbers."""
    head = [row for row in sheet.rows[:HEAD_ROWS] if sum(map(bool, row.cells)) > 1 or len(sheet.rows) == 1]
    found = None
    for row in head:
        if _matching(row, NAME_HEADINGS[0]):
            return row
    for row in head:
        if any(map(_numeric, row.cells)):
            return row if row is head[0] and _matching(row, POINTS_HEADINGS[0]) else found
        found = row
    return head[0] if head else None


def columns(sheet: Sheet) -> dict[int, str]:
    """A label for each column that has something in it."""
    header = header_of(sheet)
    rows = [*filter(None, [header]), *_body(sheet)[:HEAD_ROWS]]
    firsts = (next(filter(None, (row.cell(index) for row in rows)), "") for index in range(MOST_COLUMNS))
    return {index: f"{letter(index)}: {first}" for index, first in enumerate(firsts) if first}


def guess(sheet: Sheet) -> tuple[int, int]:
    """The columns of the names and of the points: by their headings, or else by what is in them."""
    header, rows, used = header_of(sheet), _body(sheet)[:HEAD_ROWS], list(columns(sheet))
    if len(used) < 2:
        raise Refused("That has only one column. It needs one of names and one of results.")
    words = {index: {row.cell(index) for row in rows if row.cell(index)[:1].isalpha()} for index in used}
    named = [index for pattern in NAME_HEADINGS for index in _matching(header, pattern) if words.get(index)]
    names = named[0] if named else max(used, key=lambda index: len(words[index]))
    others = [index for index in used if index != names]
    numeric = [index for index in others if 2 * sum(_numeric(row.cell(index)) for row in rows) >= len(rows)]
    # A total comes after the weeks that it adds up, and is larger than any of them.
    for pattern in POINTS_HEADINGS:
        if headed := [index for index in _matching(header, pattern) if index in others]:
            return names, headed[-1]
    likely = sorted(set(numeric) - set(_matching(header, NOT_POINTS)), reverse=True) or others
    return names, max(likely, key=lambda index: sum(whole(row.cell(index)) or 0 for row in rows))


def read(sheet: Sheet, names: int, points: int, members: Container[str] = ()) -> SeasonTable:
    if names == points:
        raise Refused("Choose one column for the names, and another for the points.")
    lines: dict[str, Line] = {}
    notes, so_far = _doubt_of_header(sheet, names, points), 0
    for row in _body(sheet):
        name, text = row.cell(names), row.cell(points).strip("-—") and row.cell(points)
        unnamed_total = not name and (whole(text) == so_far or any(map(says_total, row.cells)))
        if unnamed_total or says_total(name, members):
            notes.append(f"Row {row.number} is left out: it holds totals.")
        elif name and text:
            name = first_name_first(name)
            line = Line(row, name, name_key(name), row.whole(text, "points value", POINTS))
            if (other := lines.setdefault(line.key, line)) is not line:
                raise row.fault(f"“{name}” is there twice: see row {other.row.number}.")
            so_far += line.points
        elif name:
            notes.append(f"Row {row.number} is left out: “{name}” has no points.")
        elif text and whole(text) != 0:
            raise row.fault(f"the points value “{text}” has no name.")
    if not lines:
        raise Refused(f"No row has both a name in column {letter(names)} and points in {letter(points)}.")
    *above, last = lines.values()
    if last.key not in members and 2 * last.points == so_far and sum(line.points > 0 for line in above) > 2:
        raise last.row.fault(
            f"“{last.name}” has {last.points}, the sum of all the rows above. "
            "If it is a total, delete it. If it is a player, move it up."
        )
    return SeasonTable(list(lines.values()), notes)


def _doubt_of_header(sheet: Sheet, names: int, points: int) -> list[str]:
    """With no heading that we know, it may be a player whose points are mistyped."""
    header = header_of(sheet)
    if not (header and header.cell(names) and header.cell(points)):
        return []
    if any(_matching(header, pattern) for pattern in (*NAME_HEADINGS, *POINTS_HEADINGS)):
        return []
    cells = f"“{header.cell(names)}” and “{header.cell(points)}”"
    return [f"Row {header.number} is left out: {cells} are taken as headings."]


def _body(sheet: Sheet) -> list[Row]:
    return below(sheet, header_of(sheet))


def _matching(header: Row | None, pattern: str) -> list[int]:
    cells = header.cells[:MOST_COLUMNS] if header else ()
    return [index for index, cell in enumerate(cells) if re.fullmatch(pattern, cell.lower().rstrip(" :."))]


def _numeric(text: str) -> bool:
    return bool(re.fullmatch(r"[+\N{MINUS SIGN}-]?\d[\d ]*([.,]\d+)?", text))
