"""Reading an .xlsx workbook, within limits that are checked before its XML is parsed."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from games.league.imports.reading.sheets import HEAD_ROWS, MOST_ROWS, TOO_MANY_ROWS, Sheet, sheet_of
from games.refusals import Refused

MOST_UNPACKED = 20 * 1024 * 1024
MOST_PARTS = 1000
# In all its sheets, counting those that are empty but formatted, which take as long to parse.
MOST_WRITTEN_ROWS = 50_000
# With the gaps between them, which cost nothing to write.
MOST_CELLS = 3_000_000
SAVE_AS = "and save it as .xlsx or CSV, or paste its cells."
COPY_OUT = "Copy just the results into a new file, or paste them."

_ROW = re.compile(rb"<(?:\w{1,9}:)?row[\s/>]")


def read(data: bytes) -> list[Sheet]:
    """Its visible sheets, with each formula's value as it was last saved."""
    import openpyxl

    cells = 0

    def counted(rows: Iterable[Sequence[object]]) -> Iterator[Sequence[object]]:
        nonlocal cells
        for row in rows:
            cells += len(row) or 1
            if cells > MOST_CELLS:
                raise Refused(f"That workbook has more than {MOST_CELLS:,} cells. {COPY_OUT}")
            yield row

    try:
        book = openpyxl.load_workbook(_unpacked(data), read_only=True, data_only=True, keep_links=False)
        with closing(book):
            shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            for sheet in shown:
                # The size that a sheet claims can be far too large, or too small.
                sheet.reset_dimensions()
            return [sheet_of(sheet.title, counted(sheet.iter_rows(values_only=True))) for sheet in shown]
    except Refused:
        raise
    except Exception as error:  # a damaged file can raise nearly anything in zipfile or openpyxl
        raise Refused(f"That is damaged, or is not an .xlsx workbook. Open it, {SAVE_AS}") from error


def _unpacked(data: bytes) -> io.BytesIO:
    """A copy with no compression, so that a part which lies about its size is never inflated in full."""
    copy, rows = io.BytesIO(), 0
    with ZipFile(io.BytesIO(data)) as packed, ZipFile(copy, "w") as plain:
        parts = {part.filename: part for part in packed.infolist()}
        if "content.xml" in parts:
            raise Refused(f"That is an OpenDocument file (.ods). Open it, {SAVE_AS}")
        if sum(part.file_size for part in parts.values()) > MOST_UNPACKED or len(parts) > MOST_PARTS:
            raise Refused(f"Unpacked, that is over the limit of 20 MB or {MOST_PARTS:,} parts. {COPY_OUT}")
        for name, part in parts.items():
            if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise ValueError("zipfile cannot bound what other methods inflate to.")
            with packed.open(part) as file:
                content = file.read(part.file_size)
            written = _ROW.split(content, MOST_WRITTEN_ROWS + 1)[1:]
            if sum(b"</v>" in row or b"</is>" in row for row in written) > MOST_ROWS + HEAD_ROWS:
                raise Refused(TOO_MANY_ROWS)
            rows += len(written)
            if rows > MOST_WRITTEN_ROWS:
                raise Refused(f"With its empty rows, that is far over {MOST_ROWS:,} rows. {COPY_OUT}")
            plain.writestr(name, content)
    return copy
