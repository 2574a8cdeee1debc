import io
import json

import pytest
from django.core.management import CommandError, call_command

from tests.support.commands import manage
from tests.support.processes import ROOT

CASE = ROOT / "tests/engine/cases/R25-whole-match-house-rules-1.json"


def test_it_prints_a_line_a_file_finished_or_not_and_goes_on_after_an_error(tmp_path):
    record = json.loads(CASE.read_text())
    files = {"early": record["moves"][:9], "illegal": [*record["moves"][:2], "play"], "dealt": []}
    for name, moves in files.items():
        (tmp_path / name).write_text(json.dumps({**record, "moves": moves}))
    out = io.StringIO()
    with pytest.raises(SystemExit):
        call_command("replay", CASE, *(tmp_path / name for name in files), "--json", "--review", stdout=out)
    whole, early, illegal, dealt = map(json.loads, out.getvalue().splitlines())
    keys = ("at", "seat", "best", "chance", "loss", "label")
    assert {tuple(item) for item in whole["moves"]} == {keys, (*keys, "reason")}
    reasons = [item["reason"] for item in whole["moves"] if "reason" in item]
    assert {tuple(reason) for reason in reasons} == {("text", "about", "shown_by")}
    named = [reason for reason in reasons if reason["about"] is not None]
    assert named
    assert all(record["players"][reason["about"]] in reason["text"] for reason in named)
    assert all(0 <= seat["accuracy"] <= 100 for seat in whole["seats"])
    assert early["moves"] == [item for item in whole["moves"] if item["at"] < 9] != []
    assert illegal["move"] == 2
    assert dealt == {"seats": [{"accuracy": None, "verdict": None}] * len(record["players"]), "moves": []}


def test_a_review_does_not_depend_on_the_hash_seed():
    first, second = (
        manage("replay", CASE, "--json", "--review", env={"PYTHONHASHSEED": seed}, check=True)
        for seed in "12"
    )
    assert first.stdout == second.stdout != ""


@pytest.mark.parametrize(
    ("flags", "message"), [("--review", "only with --json"), ("--json --review --each", "can't go with")]
)
def test_flags_that_do_not_go_with_it_are_refused(flags, message):
    with pytest.raises(CommandError, match=message):
        call_command("replay", CASE, *flags.split())
