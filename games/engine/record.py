"""Reading a match record. docs/records.md describes the format."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from games.engine.deal import start
from games.engine.errors import BadRecord, Reason
from games.engine.replay import Step, replay
from games.engine.rules import Rules
from games.engine.state import State

NEWEST_FORMAT = 2
LARGEST_MB = 16
LARGEST = LARGEST_MB * 1024 * 1024
DEEPEST = 100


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

    def deal(self) -> State:
        return start(self.rules, len(self.players), self.seed)

    def steps(self) -> Iterator[Step]:
        return replay(self.deal(), self.moves)

    def states(self) -> Iterator[State]:
        """The position after the deal and after each move."""
        deal = self.deal()
        yield deal
        yield from (step.after for step in replay(deal, self.moves))


def read_record(data: bytes) -> Record:
    """A record from a file's bytes. Raises BadRecord or BadRules."""
    if len(data) > LARGEST:
        raise BadRecord(Reason.TOO_LARGE)
    if not data.strip():
        raise BadRecord(Reason.EMPTY)
    try:
        found = json.loads(data, object_pairs_hook=_without_repeats, parse_int=_whole_number)
    except UnicodeDecodeError as error:
        raise BadRecord(Reason.NOT_TEXT) from error
    except json.JSONDecodeError as error:
        raise BadRecord(Reason.NOT_JSON, error=error) from error
    except RecursionError as error:
        raise BadRecord(Reason.TOO_DEEP) from error
    _check_depth(found)
    return as_record(found)


def as_record(found: object) -> Record:
    """A record from JSON's values, such as Match.record gives. Raises BadRecord or BadRules."""
    if not isinstance(found, dict):
        raise BadRecord(Reason.NOT_AN_OBJECT, value=found)
    # The format comes first, since a newer one may differ in everything else.
    format = _field(found, "format", int)
    if not 1 <= format <= NEWEST_FORMAT:
        raise BadRecord(Reason.NEWER_FORMAT if format > 0 else Reason.UNKNOWN_FORMAT, value=format)
    rules = Rules.from_options(_field(found, "rules", dict))
    players = _field(found, "players", list)
    for name in players:
        if not isinstance(name, str):
            raise BadRecord(Reason.BAD_NAME, value=name)
    seed = _field(found, "seed", str).strip()
    if not re.fullmatch("[0-9a-f]{64}", seed):
        raise BadRecord(Reason.BAD_SEED, value=seed, length=len(seed))
    moves = _field(found, "moves", list)
    return Record(rules, tuple(players), seed, tuple(moves), _incidents(found.get("events"), len(players)))


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise BadRecord(Reason.REPEATED_KEY, value=key)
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
        raise BadRecord(Reason.TOO_DEEP)


def _field(found: dict[str, Any], key: str, kind: type) -> Any:
    if key not in found:
        raise BadRecord(Reason.MISSING_KEY, key=key)
    if type(found[key]) is not kind:
        raise BadRecord(Reason.WRONG_TYPE, key=key, value=found[key])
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
