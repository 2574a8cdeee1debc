import json
import os

import pytest
from django.core.management import CommandError, call_command

from games.bench.load import Counted
from games.bench.scratch_site import count_missing
from tests.factories import make_match
from tests.support.table import make_moves


@pytest.mark.long
def test_it_reports_its_figures_and_leaves_the_sites_own_data_alone(capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("DURBAN_DATA_DIR", str(tmp_path))
    monkeypatch.setenv("DATABASE_URL", "postgresql:///not-to-be-used?host=" + os.fspath(tmp_path))
    call_command("bench", "--tables=2", "--seconds=1", "--json")
    figures = json.loads(capsys.readouterr().out)
    assert figures["store"] == "sqlite"
    assert 0 < figures["p50_ms"] <= figures["p99_ms"]
    assert figures["moves_per_s"] > 0 < figures["bytes_per_move_per_seat"]
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("flag", "why"), [("--tables=0", "from 1 to"), ("--pace=nan", "--pace"), ("--workers=2", "Redis")]
)
def test_bad_flags_are_refused_with_the_reason(flag, why):
    with pytest.raises(CommandError, match=why):
        call_command("bench", flag)


def test_a_counted_move_that_is_not_stored_is_noticed(ann, ben):
    match = make_match(ann, ben)
    make_moves(match, "draw")
    counted = [Counted(match.slug, *move, 0) for move in [(0, "draw"), (0, "pass"), (1, "draw")]]
    assert count_missing(counted) == 2
