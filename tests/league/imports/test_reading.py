"""A file as people save it reads as a clean one does, and what is in doubt is refused with its row."""

import io
import zipfile

import pytest

from games.league.imports.reading import files, nights, season_tables
from games.refusals import Refused
from tests.support.imports import ROWS, text_of, workbook

CLEAN = [
    (1, 1, [("Ann", 1, 0, 12), ("Zoë", 2, 12, 3), ("René", 2, 12, 3)]),
    (1, 2, [("Ben", 2, 40, 0), ("Cat", 1, 3, 12)]),
    (2, 1, [("Ann", 1, 0, 12), ("Ben", 2, 7, 8), ("Cat", 3, 20, 4), ("Zoë", 4, 31, 0)]),
]
HEADER, *SEATS = ROWS
SHEET = "xl/worksheets/sheet1.xml"


def night_of(data):
    return nights.read(files.read_file(data.encode() if isinstance(data, str) else data)[-1])


def results(data):
    return [
        (game, number, [(seat.name, *(seat.finish or ()), seat.points) for seat in seats])
        for game, number, seats in night_of(data).tables
    ]


def repacked(change):
    """A workbook whose sheet's XML has been changed."""
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook(Night=ROWS))) as old,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == SHEET else old.read(name))
    return file.getvalue()


def merge(book):
    for cells in ("A2:A6", "A7:A10", "B2:B4", "B5:B6", "B7:B10"):
        book["Night"].merge_cells(cells)


SAVED = {
    **{name: lambda name=name: text_of().encode(name) for name in ("utf-8", "utf-8-sig", "cp1252")},
    "Unicode text": lambda: text_of(separator="\t", end="\r\n").encode("utf-16"),
    "CR": lambda: text_of(end="\r"),
    "sep=": lambda: "sep=;\r\n" + text_of(separator=";"),
    "a title": lambda: "Friday, 8 March, in the hall\n\n" + text_of(separator=";"),
    "case and spaces": lambda: text_of([[" GAME", "Table ", "Player:", "\xa0Score"], *SEATS], " , "),
    "empty rows and columns": lambda: text_of([["", *row, ""] for row in ROWS], end="\n,,,\n\n"),
    "other columns, reversed": lambda: text_of([['"a; b, c"', *row[::-1]] for row in ROWS]),
    "decimals": lambda: text_of([HEADER, *([f"{g}.0", t, n, f"{s},00"] for g, t, n, s in SEATS)], ";"),
    "words": lambda: text_of([HEADER, *([f"Game {g}", " AB"[t], n, s] for g, t, n, s in SEATS)]),
    "totals": lambda: text_of([*ROWS[:4], [1, 1, "Total", 24], HEADER, *ROWS[4:], ["", "", "", 125]]),
    "a footnote": lambda: text_of([*ROWS, ["Typed up on Saturday"]]),
    "merged cells": lambda: workbook(merge, Notes=[["Bring chairs"]], Night=ROWS),
    "a formula": lambda: repacked(
        lambda xml: xml.replace(b"<v>40</v>", b"<f>4*10</f><v>39.99999999999999</v>")
    ),
    "a false size": lambda: repacked(lambda xml: xml.replace(b"A1:D10", b"A1:XFD1048576")),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_night_reads_the_same_however_it_was_saved(way):
    assert results(SAVED[way]()) == CLEAN


def test_place_wins_over_score_at_each_table_that_has_places():
    text = "game,table,player,score,place\n1,1,A,9,1st\n1,1,B,0,2nd\n1,2,C,9,\n1,2,D,0,\n3,1,A,,1\n3,1,B,,1"
    assert results(text) == [
        (1, 1, [("A", 1, 9, 12), ("B", 2, 0, 0)]),
        (1, 2, [("C", 2, 9, 0), ("D", 1, 0, 12)]),
        (2, 1, [("A", 1, None, 6), ("B", 1, None, 6)]),
    ]


def test_in_our_own_file_people_are_placed_among_themselves_and_a_void_stays_void():
    text = """game,table,match,player,place,score,points
1,1,abcd2345,'007,2,5,8
1,1,abcd2345,Ben,4,9,0
1,2,efgh2345,Cat,1,0,12
2,1,,Ben,,,0
2,1,,Cat,,,0"""
    assert results(text) == [
        (1, 1, [("007", 1, 5, 12), ("Ben", 2, 9, 0)]),
        (2, 1, [("Ben", None), ("Cat", None)]),
    ]
    assert night_of(text).notes[0] == "Row 4 is left out: “Cat” played only bots there."


@pytest.mark.parametrize(
    "rows",
    [
        "1,1,,A,1,0,12\n1,1,,B,1,0,12\n1,1,,C,3,9,0\n1,1,,D,3,9,0",
        "1,1,abcd2345,A,1,0,12\n1,1,abcd2345,B,3,9,0\n1,1,abcd2345,C,3,9,0\n1,1,abcd2345,D,4,0,0",
        "1,1,abcd2345,A,3,9,0\n1,1,abcd2345,B,3,9,0",
        "".join(f"1,1,,{name},1,9,6\n" for name in "ABCD") + "1,,,E,,,6",
        "1,1,abcd2345,A,1,0,12\n1,1,abcd2345,B,1,0,0\n1,1,abcd2345,C,3,9,0",
        "".join(f"1,1,abcd2345,{name},1,9,6\n" for name in "ABC") + "1,1,abcd2345,D,4,9,0",
    ],
    ids=["won", "a leaver", "lost to bots", "sat out", "an absent winner", "a tie and a leaver"],
)
def test_a_partners_night_is_refused_and_not_given_a_league_nights_points(rows):
    with pytest.raises(Refused, match="Row 2: this is a partners’ night"):
        night_of(f"game,table,match,player,place,score,points\n{rows}")


def test_points_that_differ_from_our_own_files_are_pointed_out():
    header = "game,table,match,player,place,score,points\n"
    assert night_of(f"{header}1,1,,A,1,0,12\n1,1,,B,2,9,0").notes == []
    [note] = night_of(f"{header}1,1,abcd2345,A,3,9,0\n1,1,abcd2345,B,4,9,0").notes
    assert "in row 2, “A” gets 12, not 0" in note


def test_a_surname_may_come_first():
    night = night_of('game,table,player,score\n1,1,"Naidoo, Sam",0\n1,1,"Jo Dube, Jr",5\n1,1,"A, B, C",9')
    assert [seat.name for seat in night.seats] == ["Sam Naidoo", "Jo Dube Jr", "A, B, C"]
    [sheet] = files.read_text("name;points\nNaidoo, Sam;40\nvan der Merwe,Jo;9")
    assert [line.key for line in season_tables.read(sheet, 0, 1).lines] == ["sam naidoo", "jo van der merwe"]


def test_a_league_nights_ties_are_not_taken_for_partners():
    rows = "1,1,,A,1,0,10\n1,1,,B,1,0,10\n1,1,,C,3,9,2\n1,1,,D,3,9,2"
    [(_, _, seats)] = results(f"game,table,match,player,place,score,points\n{rows}")
    assert [points for *_, points in seats] == [10, 10, 2, 2]


@pytest.mark.parametrize(
    ("rows", "fault"),
    [
        ("1,1,A,0\n1,1,B,1\n\n1,2,a,0\n1,2,C,1", "Row 5: “a” is in game 1 twice: see row 2"),
        ("1,1,A,0", "Row 2: “A” is the only player"),
        ("".join(f"1,1,{name},0\n" for name in "ABCDE"), "Row 6: “E” is the fifth"),
        ("1,1,A,0,1\n1,1,B,1,", "Row 3: “B” has no place"),
        ("1,1,A,0,1\n1,1,B,1,3", "Row 3: the place “3” is not from 1 to 2"),
        ("1,1,A,\n1,1,B,", "Row 2: “A” has no score"),
        ("1,1,A,0\n1,1,B,1.5", "Row 3: the score “1.5” is not a whole number"),
        ("1,1,A,0\n1,1,B,1.000", "Row 3: the score “1.000” could be thousands"),
        ("1,1,A,0\n1,1,B,-2", "Row 3: the score “-2” is not from 0"),
        ("1,1,A,0\n1,1,B,1\n1,1,,7", "Row 4: the result “7” has no player"),
        (",1,A,0", "Row 2: “A” has no game"),
        ('1,1,A,0\n1,1,B,1,,"late\n1,2,C,0\n1,2,D,1\n', "Row 3: a quotation mark is never closed"),
        ("", "no results under the header in row 1"),
    ],
)
def test_a_fault_names_its_row_and_value(rows, fault):
    with pytest.raises(Refused, match=fault):
        night_of(f"game,table,player,score,place\n{rows}")


def test_a_member_whose_name_reads_like_a_total_is_a_player():
    [sheet] = files.read_text("game,table,player,score\n1,1,Total Chaos,1E+01\n1,1,Count,2\n1,1,Total,12")
    seats = nights.read(sheet, {"total chaos", "count", "total"}).seats
    assert [(seat.name, seat.finish.score) for seat in seats] == [("Total Chaos", 10), ("Count", 2)]


def with_rows(row, count):
    return repacked(lambda xml: xml.replace(b"</sheetData>", row * count + b"</sheetData>"))


def open_document():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as packed:
        packed.writestr("content.xml", "")
    return file.getvalue()


REFUSED = {
    "Row 1: columns D and E are both “Score”": lambda: "game,table,player,score,Score\n",
    "Row 2: there is no “table” column": lambda: "sep=,\nFriday\ngame,player,score\n",
    "limit of 2 MB": lambda: b"x" * (2 * 1024 * 1024 + 1),
    "more than 20,000 rows": lambda: "game,table,player,score\n" + "1,1,A,0\n" * 20_001,
    "which is the limit": lambda: with_rows(b"<row><c><v>1</v></c></row>", 20_100),
    "limit of 20 MB": lambda: with_rows(b" ", 21 * 1024 * 1024),
    "With its empty rows": lambda: with_rows(b"<row/>", 1_000_000),
    "3,000,000 cells": lambda: with_rows(b'<row><c r="XFD1"/></row>', 200),
    "damaged": lambda: workbook(Night=ROWS)[:900],
    "not an .xlsx": lambda: repacked(lambda xml: b'<!DOCTYPE x [<!ENTITY a "b">]>' + xml),
    "a PDF": lambda: b"%PDF-1.7",
    "old .xls": lambda: b"\xd0\xcf\x11\xe0\xa1\xb1",
    "OpenDocument": open_document,
    "not a CSV file": lambda: b"\x89PNG\r\n\x1a\n\0\0",
    "every cell is empty": lambda: ",,\n",
}


@pytest.mark.parametrize("fault", REFUSED)
def test_a_file_that_cannot_be_read_says_why(fault):
    with pytest.raises(Refused, match=fault):
        night_of(REFUSED[fault]())


def table_of(text):
    [sheet] = files.read_text(text)
    return [(line.name, line.points) for line in season_tables.read(sheet, *season_tables.guess(sheet)).lines]


@pytest.mark.parametrize(
    "text",
    [
        "Log,2025\n\nPos,Name,W1,W2,Total,Total won\n1,Ann,20,10,30,2\n2,Ben,,12,12,1\n,TOTAL,20,22,42,3",
        "rank,player,points,won,played\n1,Ann,30,1,2\n2,Ben,12,0,1",
        "\t7 Feb\t14 Feb\tSo far\nAnn\t20\t10\t30\nBen\t\t12\t12.0\nCat\t\t\t-\n\t20\t22\t42",
        ",1,2,Total\nAnn,20,10,30\nBen,0,12,12\nAverage,10,11,21",
        "Who;Phone;Sum\nAnn;0821234567;30\nBen;0837654321;12",
        "Ann\t30\nBen\t12",
    ],
)
def test_a_seasons_columns_are_guessed_and_its_totals_left_out(text):
    assert table_of(text) == [("Ann", 30), ("Ben", 12)]


@pytest.mark.parametrize(
    ("rows", "fault"),
    [
        ("Ann,3\nANN,4", "Row 3: “ANN” is there twice"),
        ("Ann,3.5", "Row 2: the points value “3.5” is not a whole"),
        ("Ann,3\n,4", "Row 3: the points value “4” has no name"),
        ("Ann,3\nBen,4\nCat,5\nEveryone,12", "Row 5: “Everyone” has 12, the sum"),
    ],
)
def test_a_fault_in_a_seasons_table_names_its_row(rows, fault):
    with pytest.raises(Refused, match=fault):
        table_of(f"Name,Points\n{rows}")


def test_a_first_player_is_never_silently_taken_for_the_header():
    assert table_of("Ann,−3\nBen,12") == [("Ann", -3), ("Ben", 12)]
    [sheet] = files.read_text("Ann,30*\nBen,12")
    assert season_tables.read(sheet, 0, 1).notes == [
        "Row 1 is left out: “Ann” and “30*” are taken as headings."
    ]
