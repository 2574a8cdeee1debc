"""Opening a CSV file, pasted cells or a workbook."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from games.league.imports.reading import workbooks
from games.league.imports.reading.sheets import HEAD_ROWS, MOST_BYTES, TOO_LARGE, Sheet, sheet_of
from games.refusals import Refused

# Where several fit, the first wins: a comma is the likeliest to be part of a cell.
SEPARATORS = "\t;,|"
OTHER_KINDS = {
    b"%PDF": "That is a PDF. Open the spreadsheet that it was made from",
    b"\xd0\xcf\x11\xe0": "That is an old .xls workbook, or one with a password. Open it",
}
END = "\N{SYMBOL FOR END OF TEXT}"

_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[ \t;,]*[\r\n]\n?', re.IGNORECASE)


def read_file(data: bytes) -> list[Sheet]:
    """Those of its sheets that have something in them."""
    if not data:
        raise Refused("That file is empty.")
    if len(data) > MOST_BYTES:
        raise Refused(TOO_LARGE)
    for start, kind in OTHER_KINDS.items():
        if data.startswith(start):
            raise Refused(f"{kind}, {workbooks.SAVE_AS}")
    return _filled(workbooks.read(data)) if data.startswith(b"PK\x03\x04") else read_text(_decode(data))


def read_text(text: str) -> list[Sheet]:
    if "\0" in text:
        raise Refused(f"That is not a CSV file or an .xlsx workbook. Open it, {workbooks.SAVE_AS}")
    # Excel hides this line, so its rows are numbered from the next.
    if told := _SEPARATOR_LINE.match(text):
        text, separator = text[told.end() :], told[1]
    else:
        separator = max(SEPARATORS, key=lambda one: _rows_that_agree(text, one))
    return _filled([sheet_of("", _lines(text, separator))])


def _decode(data: bytes) -> str:
    from bs4 import UnicodeDammit

    # It follows a byte order mark, or else tries these in order. Statistics can misread a short file.
    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def _filled(sheets: list[Sheet]) -> list[Sheet]:
    if filled := [sheet for sheet in sheets if sheet.rows]:
        return filled
    raise Refused("There is nothing in that: every cell is empty.")


def _rows_that_agree(text: str, separator: str) -> int:
    """How many of the first lines it splits into the same number of cells."""
    lines = islice(filter(str.strip, io.StringIO(text, newline=None)), 2 * HEAD_ROWS)
    widths = Counter(re.sub(r'"[^"]*"', "", line).count(separator) for line in lines)
    del widths[0]
    return max(widths.values(), default=0)


def _lines(text: str, separator: str) -> Iterator[list[str]]:
    # A quotation mark that is never closed swallows every later row, and so this extra one too.
    lines, number = chain(io.StringIO(text, newline=None), [END]), 1
    try:
        for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True):
            if cells == [END]:
                return
            if cells and cells[-1].endswith(END):
                break
            yield cells
            number += 1
    except (csv.Error, ValueError) as error:
        raise Refused(f"Row {number}: a cell is too long, or its quotation mark is never closed.") from error
    raise Refused(f"Row {number}: a quotation mark is never closed.")
