"""Spreadsheets for tests, and bringing them in."""

import io
from datetime import date

import openpyxl

from games.league.imports import storing
from games.league.imports.names import Names
from games.league.imports.reading import files, nights, season_tables

DAY = date(2019, 3, 8)
ROWS = [
    ["game", "table", "player", "score"],
    *([1, 1, name, score] for name, score in [("Ann", 0), ("Zoë", 12), ("René", 12)]),
    *([1, 2, name, score] for name, score in [("Ben", 40), ("Cat", 3)]),
    *([2, 1, name, score] for name, score in [("Ann", 0), ("Ben", 7), ("Cat", 20), ("Zoë", 31)]),
]


def text_of(rows=ROWS, separator=",", end="\n"):
    return "".join(separator.join(map(str, row)) + end for row in rows)


def workbook(change=None, **sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if change:
        change(book)
    book.save(file)
    return file.getvalue()


def one_table(*names):
    """In the order in which they finished."""
    return text_of([["game", "table", "player", "place"], *([1, 1, n, i] for i, n in enumerate(names, 1))])


def bring_night(club, text=None, day=DAY):
    night = nights.read(files.read_text(text or text_of())[0])
    return storing.store_night(club, club.founder, night, Names(club, night, club.founder), day)


def bring_table(season, **points):
    [sheet] = files.read_text(text_of([["Name", "Points"], *points.items()]))
    table, by = season_tables.read(sheet, 0, 1), season.club.founder
    return storing.store_table(by, table, Names(season.club, table, by), season)
