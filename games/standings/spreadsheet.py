"""CSV files that a spreadsheet opens as they were meant."""

import csv
import re
from calendar import month_abbr, month_name
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

_MONTHS = "|".join([*month_name[1:], *month_abbr[1:]])
_LIKE_A_VALUE = re.compile(rf"true|false|({_MONTHS})[\d .-]*\d", re.IGNORECASE)


def write(file: Any, columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> None:
    # Excel reads accents only after a byte order mark.
    file.write("\N{BYTE ORDER MARK}")
    writer = csv.DictWriter(file, columns)
    writer.writeheader()
    writer.writerows(rows)


def text(cell: str) -> str:
    """Spreadsheets would take "=1+1" for a formula, and "007", "TRUE" or "Jan 5" for a value."""
    plain = cell[:1].isalpha() and not _LIKE_A_VALUE.fullmatch(cell)
    return cell if plain else f"'{cell}"
