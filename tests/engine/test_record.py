import codecs
import json

import pytest

from games.engine import BadMove, BadRecord, BadRules, MalformedMove, parse_move, play
from games.engine.record import DEEPEST, LARGEST, Incident, read_record
from tests.support.positions import SEED, refused

RECORD = {
    "format": 1,
    "rules": {"preset": "durban"},
    "players": ["Zoë", "Ben"],
    "seed": SEED,
    "moves": ["draw"],
}
TEXT = json.dumps(RECORD, indent=1, ensure_ascii=False)


def changed(**fields):
    return json.dumps(RECORD | fields).encode()


def nested(depth):
    return TEXT.replace("{", '{"extra": ' + "[" * (depth - 1) + "]" * (depth - 1) + ",", 1).encode()


@pytest.mark.parametrize(
    "data",
    [
        codecs.BOM_UTF8 + TEXT.encode(),
        codecs.BOM_UTF16_LE + TEXT.encode("utf-16-le"),
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
        TEXT.encode("utf-16-le"),
        TEXT.encode("utf-16-be"),
        f"\n  {TEXT}\n\n".replace("\n", "\r\n").encode(),
        changed(rules={"preset": " Durban ", "skip": "j", "stacking": "ADD"}, seed=f" {SEED} "),
        changed(note={"any": ["thing"]}),
        nested(DEEPEST),
    ],
    ids=["utf8-bom", "le-bom", "be-bom", "le", "be", "crlf", "case-and-spaces", "extra-key", "deepest"],
)
def test_a_record_reads_the_same_however_it_was_saved(data):
    assert read_record(data) == read_record(TEXT.encode())


def test_a_move_reads_in_any_case_with_any_spacing():
    assert parse_move("  Play  10h\t8c SUIT d  call ") == play("10H", "8C", suit="D", call=True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not a move"),
        (7, "not a move"),
        ("draw 2", "not a move"),
        ("play", "at least one card"),
        ("play 1H", "not a card"),
        ("play 8C suit X", "not a suit"),
        ("play 8C call suit H", "out of order"),
    ],
)
def test_a_malformed_move_is_refused_with_its_cause(text, message):
    with refused(MalformedMove, message):
        parse_move(text)


BROKEN = {
    "is empty": b" \n",
    "not valid JSON. Unterminated string": TEXT.encode()[:60],
    "not valid JSON. Expecting value: line 1 column 1": b"<html>",
    "line 1 column": b'{"moves": ["draw",]}',
    "not UTF-8 or UTF-16": TEXT.encode("cp1252"),
    "is a JSON object": b"[]",
    'has no "format"': b"{}",
    "format 3, which is newer": b'{"format": 3}',
    "no record format 0": changed(format=0),
    '"format" must be a whole number, not true': changed(format=True),
    '"format" must be a whole number, not inf': b'{"format": ' + b"9" * 5000 + b"}",
    '"rules" must be an object': changed(rules="durban"),
    '"players" must be a list': changed(players=2),
    "name must be text": changed(players=["Ann", None]),
    "64 lower-case hex digits": changed(seed=SEED[1:]),
    '"moves" must be a list': changed(moves="draw"),
    "'seed' is given twice": TEXT.replace("{", '{"seed": "",', 1).encode(),
    "larger than 16 MB": b" " * (LARGEST + 1),
    "more than 100 deep": nested(DEEPEST + 1),
    "100 deep": nested(100_000),
}


@pytest.mark.parametrize("message", BROKEN)
def test_a_broken_record_gets_a_message_that_names_the_cause(message):
    with refused(BadRecord, message):
        read_record(BROKEN[message])


def test_bad_rules_are_refused():
    with refused(BadRules, "preset must be"):
        read_record(changed(rules={}))


@pytest.mark.parametrize("move", ["play JK JK", "shuffle", None])
def test_a_bad_move_is_reported_by_its_index(move):
    with pytest.raises(BadMove) as raised:
        list(read_record(changed(moves=["draw", move])).steps())
    assert raised.value.index == 1


def test_events_that_make_no_sense_are_left_out():
    events = [{"at": 1, "seat": 0, "kind": "timeout"}, {"at": 1, "seat": 9, "kind": "abort"}, {"at": "x"}, 3]
    assert read_record(changed(events=events)).incidents == (
        Incident(1, 0, "timeout"),
        Incident(1, None, "abort"),
    )
    assert read_record(changed(events="none")).incidents == ()
