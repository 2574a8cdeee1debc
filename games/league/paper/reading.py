"""Reading a night as it was typed. It comes as one JSON field, so Django's limit on fields is never met."""

import json
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError

from accounts.spelling import name_key, tidy
from games.league.corrections.forms import whole_number
from games.league.events.entries import MOST_ENTRANTS
from games.league.formats import Format
from games.league.models.event import GAMES, SEATS
from games.league.paper.sheet import NO_TABLE
from games.league.points import scoring
from games.league.points.scoring import MOST_SCORE, Finish
from games.league.sides import by_side
from games.refusals import Refused

MOST_TABLES = MOST_ENTRANTS // SEATS[0]
LONGEST_TEXT = 100
DAMAGED = "This page came back damaged. Reload it: what you typed is kept."


class Fault(NamedTuple):
    message: str
    # Where the page marks it.
    game: int | None = None
    table: int | None = None
    row: int | None = None
    field: str = "name"


class Faulty(Refused):
    def __init__(self, faults: list[Fault]) -> None:
        super().__init__(faults[0].message)
        self.faults = faults


class Row(NamedTuple):
    position: int
    name: str
    value: str
    side: int | None = None


class TypedTable(NamedTuple):
    game: int
    number: int
    rows: list[Row]
    finishes: list[Finish]  # empty if it was left blank

    def fault(self, words: str, row: Row | None = None, field: str = "name") -> Fault:
        where = "sitting out" if self.number == NO_TABLE else f"table {self.number}"
        message = f"Game {self.game}, {where}: {words}"
        return Fault(message, self.game, self.number, row.position if row else None, field)


def read(text: str, played_as: Format) -> tuple[list[TypedTable], list[Fault]]:
    """The tables that have anything on them, and all that is wrong with them."""
    try:
        sent = json.loads(text)
        places, tables = sent["places"] is True, _tables(sent["games"], played_as)
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise Refused(DAMAGED) from error
    faults: list[Fault] = []
    seated: dict[tuple[int, str], int] = {}
    for table in tables:
        faults += _check_names(table, seated)
        if table.number != NO_TABLE and any(row.value for row in table.rows):
            faults += _read_result(table, places)
    if len({key for _, key in seated}) > MOST_ENTRANTS:
        raise Refused(f"A night has at most {MOST_ENTRANTS} players.")
    return tables, faults


def _tables(games: Any, played_as: Format) -> list[TypedTable]:
    if len(games) > GAMES[-1]:
        raise Refused(f"An event has at most {GAMES[-1]} games.")
    tables = []
    for game, sent in enumerate(games, 1):
        if len(sent) > MOST_TABLES:
            raise Refused(f"Game {game} has more than {MOST_TABLES} tables.")
        for table in sent:
            number, seats = table["number"], table["seats"]
            most = played_as.most_byes if number == NO_TABLE else SEATS[-1]
            if type(number) is not int or not 0 <= number < 1000 or len(seats) > most:
                raise ValueError(table)
            # Partners are typed one under the other.
            partners = played_as.rules.partners and number != NO_TABLE
            rows = (
                Row(index, _text(name), _text(value), index // 2 if partners else None)
                for index, (name, value) in enumerate(seats)
            )
            if used := [row for row in rows if row.name or row.value]:
                tables.append(TypedTable(game, number, used, []))
    return tables


def _text(sent: object) -> str:
    if not isinstance(sent, str) or len(sent) > LONGEST_TEXT:
        raise ValueError(sent)
    return tidy(sent.encode().decode())


def _check_names(table: TypedTable, seated: dict[tuple[int, str], int]) -> list[Fault]:
    faults = []
    for row in table.rows:
        key = table.game, name_key(row.name)
        if not row.name:
            faults.append(table.fault(f"“{row.value}” has no name beside it.", row))
        elif key in seated:
            where = "sitting out" if seated[key] == NO_TABLE else f"at table {seated[key]}"
            faults.append(table.fault(f"“{row.name}” is {where} already.", row))
        else:
            seated[key] = table.number
    if faults or table.number == NO_TABLE:
        return faults
    if table.rows[0].side is not None and len(table.rows) != SEATS[-1]:
        faults.append(table.fault(f"partners need {SEATS[-1]} names, and it has {len(table.rows)}."))
    elif len(table.rows) == 1:
        faults.append(table.fault(f"“{table.rows[0].name}” is alone. A table has 2 to 4.", table.rows[0]))
    return faults


def _read_result(table: TypedTable, places: bool) -> list[Fault]:
    what, least, most = ("place", 1, len(table.rows)) if places else ("score", 0, MOST_SCORE)
    numbers, faults = [], []
    for row, *partners in by_side(table.rows):
        if any(partner.value not in ("", row.value) for partner in partners):
            faults.append(table.fault(f"partners have one {what}.", row, "value"))
        try:
            numbers += [whole_number(row.value, what, least, most)] * (1 + len(partners))
        except ValidationError:
            wrong = f"“{row.value}” is not a {what} from {least} to {most}."
            missing = f"“{row.name}” has no {what}. Type it, or clear the name if they did not play."
            faults.append(table.fault(wrong if row.value else missing, row, "value"))
    if not faults:
        table.finishes.extend((scoring.by_places if places else scoring.by_scores)(numbers))
    return faults
