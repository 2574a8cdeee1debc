"""A sheet's rows and cells, whatever file they came from, and the limits on them."""

import re
from collections.abc import Container, Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple

from accounts.spelling import ascii_digits, name_key, tidy
from games.refusals import Refused

MOST_BYTES = 2 * 1024 * 1024
MOST_ROWS = 20_000
# How far down a header is looked for.
HEAD_ROWS = 50
# Longer than any name or number.
LONGEST_CELL = 80
TOO_LARGE = "That is over the limit of 2 MB. Copy just the results into a new file."
TOO_MANY_ROWS = f"That has more than {MOST_ROWS:,} rows, which is the limit."

_WHOLE = re.compile(r"([+-]?[0-9]+)(?:[.,]0*)?")
_EXPONENT = re.compile(r"-?[0-9](\.[0-9]+)?[Ee]\+[0-9][0-9]?")
_SPACED_THOUSANDS = re.compile(r"[+-]?[0-9]{1,3}(?: [0-9]{3})+")
_THOUSANDS_OR_DECIMALS = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_TOTALS = re.compile(
    r".*\b(sub-?)?(totals?|totaal)\b.*|(sum|average|avg|mean|count|altogether|all players)\W*", re.IGNORECASE
)
_AFTER_A_NAME = re.compile(r"(?i)[js]n?r\.?")
_PLAIN_TOTAL = re.compile(r"(grand |sub-?)?(totals?|totaal)\W*", re.IGNORECASE)


class Row(NamedTuple):
    number: int  # as the spreadsheet shows it
    cells: Sequence[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def fault(self, cause: str) -> Refused:
        return Refused(f"Row {self.number}: {cause}")

    def whole(self, text: str, what: str, allowed: range) -> int:
        """The number in one of its cells."""
        if _THOUSANDS_OR_DECIMALS.fullmatch(text):
            raise self.fault(f"the {what} “{text}” could be thousands or decimals. Write it in digits alone.")
        number = whole(text)
        if number is None:
            raise self.fault(f"the {what} “{text}” is not a whole number.")
        if number not in allowed:
            raise self.fault(f"the {what} “{text}” is not from {allowed[0]:,} to {allowed[-1]:,}.")
        return number


class Sheet(NamedTuple):
    name: str
    rows: list[Row]  # without the empty ones


def sheet_of(name: str, lines: Iterable[Sequence[object]]) -> Sheet:
    rows = []
    for number, values in enumerate(lines, 1):
        cells = list(map(_text, values))
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, cells))
            if len(rows) > MOST_ROWS + HEAD_ROWS:
                raise Refused(TOO_MANY_ROWS)
    return Sheet(name, rows)


def below(sheet: Sheet, header: Row | None) -> list[Row]:
    """The rows under the header, without any repeats of it."""
    rows = [r for r in sheet.rows if not header or (r.number > header.number and r.cells != header.cells)]
    if len(rows) > MOST_ROWS:
        raise Refused(TOO_MANY_ROWS)
    return rows


def whole(text: str) -> int | None:
    text = text.replace("\N{MINUS SIGN}", "-")
    text = text if text.isascii() else ascii_digits(text)
    if _EXPONENT.fullmatch(text):
        text = f"{Decimal(text):f}"
    found = _WHOLE.fullmatch(text.replace(" ", "") if _SPACED_THOUSANDS.fullmatch(text) else text)
    return int(found[1]) if found else None


def says_total(text: str, members: Container[str] = ()) -> bool:
    """`members` holds name keys. A member may be Count or Total Chaos, but a plain Total is never one."""
    if not _TOTALS.fullmatch(text):
        return False
    return bool(_PLAIN_TOTAL.fullmatch(text)) or name_key(text) not in members


def first_name_first(name: str) -> str:
    """Registers write Sam Naidoo as "Naidoo, Sam". No name may hold a comma, so nothing else is meant."""
    parts = [part.strip() for part in name.split(",")]
    if len(parts) != 2 or not all(part[:1].isalpha() for part in parts):
        return name
    return " ".join(parts if _AFTER_A_NAME.fullmatch(parts[1]) else parts[::-1])


def letter(column: int) -> str:
    """A, B … Z, AA."""
    before, last = divmod(column, 26)
    return (letter(before - 1) if before else "") + chr(ord("A") + last)


def _text(value: object) -> str:
    if value is None or value == "":
        return ""
    # A formula's sum can be 11.999999999999998.
    text = f"{value:.12g}" if isinstance(value, float) else str(value)
    # A leading apostrophe keeps a cell as text, in our own files too.
    text = tidy(text.strip()[:LONGEST_CELL]).removeprefix("'").strip()
    return text if text.isprintable() else "".join(filter(str.isprintable, text))
