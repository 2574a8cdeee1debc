import io
import json
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from games.bots import BOTS
from games.engine import apply, parse_move
from games.engine.record import read_record
from tests.support.commands import manage, own_data

CASES = Path(__file__).with_name("cases")
FINISHED = CASES / "R20-out-on-take.json"  # seat 1 wins, 0 to 39
ILLEGAL = CASES / "R20-suit-on-final-plain-card-refused.json"  # at move 10


def run(*arguments):
    """The exit code, the lines printed, and the errors."""
    out, errors, code = io.StringIO(), io.StringIO(), 0
    try:
        call_command("replay", *map(str, arguments), stdout=out, stderr=errors)
    except SystemExit as stop:
        code = stop.code
    return code, out.getvalue().splitlines(), errors.getvalue()


def run_json(*arguments):
    code, lines, _ = run(*arguments, "--json")
    return code, [json.loads(line) for line in lines]


@pytest.fixture
def edited(tmp_path):
    def write(**fields):
        path = tmp_path / "record.json"
        path.write_text(json.dumps(json.loads(FINISHED.read_text()) | fields))
        return path

    return write


@pytest.mark.parametrize("case", sorted(CASES.rglob("*.json")), ids=lambda case: case.stem)
def test_each_case_gives_its_expected_result(case):
    expected = json.loads(case.read_text())["expect"]
    code, [line] = run_json(case)
    assert {key: line[key] for key in expected} == expected
    assert code == ("move" in expected)


def test_an_error_does_not_stop_the_next_file(tmp_path):
    code, lines = run_json(ILLEGAL, tmp_path / "missing.json", tmp_path, FINISHED)
    assert code == 1
    assert lines[0] == {"error": "Only an 8 names a suit.", "move": 10}
    assert lines[1] == {"error": f"There is no file called {tmp_path / 'missing.json'}.", "move": None}
    assert lines[2]["error"].endswith("It is a folder.")
    assert lines[3]["places"] == [2, 1]


def test_each_prints_the_deal_and_every_move_up_to_an_error():
    _, lines = run_json(ILLEGAL, "--each")
    assert [len(hand) for hand in lines[0]["hands"]] == [5, 5]
    assert ["error" in line for line in lines] == [False] * 11 + [True]


def test_json_ignores_events(edited):
    assert run_json(edited(events=[{"at": 0, "seat": 1, "kind": "leave"}, "rubbish"])) == run_json(FINISHED)


@pytest.mark.parametrize("level", BOTS)
def test_suggest_adds_a_legal_move_to_each_unfinished_position(level):
    _, lines = run_json(FINISHED, "--each", "--suggest", level)
    states = list(read_record(FINISHED.read_bytes()).states())
    for state, line in zip(states[:-1], lines[:-1], strict=True):
        assert apply(state, parse_move(line["suggestion"]))
    assert "suggestion" not in lines[-1]
    assert run_json(FINISHED, "--suggest", level, "--each")[1] == lines


def test_suggest_needs_json():
    with pytest.raises(CommandError, match="only with --json"):
        run(FINISHED, "--suggest", "hard")


def test_the_transcript_tells_the_match_and_its_result(edited):
    code, lines, _ = run(edited(players=["Ann", "Ben"]))
    assert code == 0
    assert "Rules: durban; 1 round" in lines
    assert any(line.endswith("Ben played 2 of clubs. Ben went out and won round 1.") for line in lines)
    assert lines[-3:-1] == ["   1. Ben, 0 points", "   2. Ann, 39 points"]


def test_the_transcript_shows_events_in_their_place_and_puts_leavers_last(edited):
    events = [{"at": 2, "seat": 0, "kind": "timeout"}, {"at": 5, "seat": 1, "kind": "leave"}]
    _, lines, _ = run(edited(events=events))
    assert lines[lines.index("      (P0 ran out of time.)") + 1].startswith("   2  ")
    assert lines[-3:-1] == ["   1. P0, 39 points", "   2. P1, 0 points (left, so placed last)"]


def test_an_aborted_match_has_no_places(edited):
    _, lines, _ = run(edited(moves=[], events=[{"at": 0, "seat": None, "kind": "abort"}]))
    assert "An aborted match has no places." in lines


def test_the_transcript_names_the_file_and_move_at_fault():
    code, _, errors = run(ILLEGAL)
    assert (code, errors) == (1, f"{ILLEGAL}: move 10: Only an 8 names a suit.\n")


def test_odd_names_print_safely_on_a_plain_console_with_no_data_folder(edited):
    record = edited(players=["Zoë\x1b[2J\n", "\ud800\u202e🃏"])
    # No folder can be made inside a file.
    done = manage("replay", record, env=own_data(record / "data", PYTHONIOENCODING="ascii"), check=True)
    assert r"Players: Zo\xeb\x1b[2J, \ud800\u202e\U0001f0cf" in done.stdout
