"""Reading a match record and replaying it. docs/records.md describes the format."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from games.engine.deal import start
from games.engine.errors import BadRecord, IllegalMove, MalformedMove, quoted
from games.engine.events import Event
from games.engine.moves import parse_move
from games.engine.rules import Rules
from games.engine.state import State
from games.engine.turn import apply

NEWEST_FORMAT = 2
LARGEST_MB = 16
LARGEST = LARGEST_MB * 1024 * 1024
DEEPEST = 100

_TOO_DEEP = f"The file nests lists and objects more than {DEEPEST} deep, so it is no match record."


class Incident(NamedTuple):
    """One of a record's `events`: something that happened at the table before move `at`."""

    at: int
    seat: int | None
    kind: str


class Record(NamedTuple):
    rules: Rules
    players: tuple[str, ...]
    seed: str
    moves: tuple[object, ...]  # as written: a bad one is found when the replay reaches it
    incidents: tuple[Incident, ...]


class BadMove(BadRecord):
    """A record's move that is malformed or illegal. `index` counts from 0."""

    def __init__(self, message: str, index: int) -> None:
        super().__init__(message)
        self.index = index


def read_record(data: bytes) -> Record:
    """Raises BadRecord or BadRules, with a message that names the cause."""
    found = _parse(_decode(data))
    if not isinstance(found, dict):
        raise BadRecord(f"A match record is a JSON object, in braces, not {quoted(found)}.")
    # The format comes first, since a newer one may differ in everything else.
    format = _field(found, "format", int, "a whole number")
    if format > NEWEST_FORMAT:
        raise BadRecord(
            f"The record has format {quoted(format)}, which is newer than this version can read "
            f"(format {NEWEST_FORMAT}). Update Durban League."
        )
    if format < 1:
        raise BadRecord(f"There is no record format {quoted(format)}. The formats are 1 and 2.")
    rules = Rules.from_options(_field(found, "rules", dict, "an object with a preset"))
    players = _field(found, "players", list, "a list of names")
    for name in players:
        if not isinstance(name, str):
            raise BadRecord(f"A player's name must be text in quotes, not {quoted(name)}.")
    seed = _field(found, "seed", str, "text in quotes").strip()
    if not re.fullmatch("[0-9a-f]{64}", seed):
        raise BadRecord(
            f"The seed must be 64 lower-case hex digits, not {quoted(seed)} ({len(seed)} characters)."
        )
    moves = _field(found, "moves", list, "a list of moves")
    return Record(rules, tuple(players), seed, tuple(moves), _incidents(found.get("events"), len(players)))


def replay(record: Record) -> Iterator[tuple[State, tuple[Event, ...]]]:
    """The position and what happened, after the deal and after each move. Raises BadMove on reaching one."""
    state = start(record.rules, len(record.players), record.seed)
    yield state, state.history
    for index, text in enumerate(record.moves):
        try:
            state, happened = apply(state, parse_move(text))
        except (IllegalMove, MalformedMove) as error:
            raise BadMove(str(error), index) from error
        yield state, happened


def _decode(data: bytes) -> str:
    if len(data) > LARGEST:
        raise BadRecord(f"The file is larger than {LARGEST_MB} MB, the limit for a match record.")
    try:
        # An editor that adds a byte order mark may add it to one that was there.
        return data.decode(json.detect_encoding(data)).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        raise BadRecord(
            f"The file is not UTF-8 or UTF-16 text (see byte {error.start}). Save it as UTF-8."
        ) from error


def _parse(text: str) -> object:
    if not text.strip():
        raise BadRecord("The file is empty.")
    try:
        found = json.loads(text, object_pairs_hook=_without_repeats, parse_int=_whole_number)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise BadRecord(f"The file is not valid JSON at {where}: {_json_fault(error)}.") from error
    except RecursionError as error:
        raise BadRecord(_TOO_DEEP) from error
    _check_depth(found)
    return found


def _json_fault(error: json.JSONDecodeError) -> str:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :].strip()
    if not rest or error.msg.startswith("Unterminated"):
        return "it ends too soon"
    if (before.endswith(",") and rest[0] in "]}") or "trailing comma" in error.msg:
        return "a comma has nothing after it"
    return f"{error.msg.removesuffix(' at').lower()}, where it says {quoted(rest.splitlines()[0], 20)}"


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise BadRecord(f"The key {quoted(key)} is given twice. Keep one.")
        found[key] = value
    return found


def _whole_number(digits: str) -> int | float:
    # Python refuses to read thousands of digits as an int, and in an ignored key they do no harm.
    return int(digits) if len(digits) < 100 else float(digits)


def _check_depth(found: object) -> None:
    level = [found]
    for _ in range(DEEPEST):
        level = [
            inner
            for outer in level
            if isinstance(outer, dict | list)
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if isinstance(inner, dict | list)
        ]
    if level:
        raise BadRecord(_TOO_DEEP)


def _field(found: dict[str, Any], key: str, kind: type, described: str) -> Any:
    if key not in found:
        raise BadRecord(f'The record has no "{key}". It needs format, rules, players, seed and moves.')
    if type(found[key]) is not kind:
        raise BadRecord(f'The record\'s "{key}" must be {described}, not {quoted(found[key])}.')
    return found[key]


def _incidents(written: object, players: int) -> tuple[Incident, ...]:
    """They never affect the replay, so one that makes no sense is left out rather than refused."""
    found = []
    for event in written if isinstance(written, list) else ():
        match event:
            case {"at": int(at), "kind": str(kind)} if at >= 0:
                seat = event.get("seat")
                found.append(Incident(at, seat if type(seat) is int and 0 <= seat < players else None, kind))
    return tuple(found)
