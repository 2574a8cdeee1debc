"""After a long outage, a timed table waits for its people."""

import pytest

from games.live.play.change import Change
from games.models.outage import WAIT_FOR_RETURN
from tests.support.clockwork import Table

TWO_HOURS = 7200
WAIT = WAIT_FOR_RETURN.total_seconds()


def cut_off(table):
    return table.do(Change.keep_time, table.now + TWO_HOURS, after=TWO_HOURS)


def test_if_nobody_returns_no_turn_is_played_and_the_match_is_aborted():
    table = Table(bots=("",) * 4)
    assert cut_off(table) == ["wait"]
    back_at = table.now
    assert table.wait() == ["abort"]
    assert (table.now - back_at, table.position.moves) == (WAIT, 0)


@pytest.mark.parametrize(
    "moment", [lambda at: at.state.turn == 1, lambda at: at.paused], ids=["bot", "pause"]
)
def test_it_waits_whoever_was_on_turn(moment):
    table = Table(bots=("", "normal"), end_at=5)
    table.play_until(moment)
    assert cut_off(table) == ["wait"]
    while not table.position.over:
        table.wait()
    assert table.position.aborted
    assert "timeout" not in [entry.kind for entry in table.entries]


def test_a_timer_runs_only_for_someone_who_is_back():
    table = Table()
    cut_off(table)
    back_at = table.now
    table.do(Change.come_back, 0, after=60)
    assert table.position.due == table.now + 15
    table.play_until(lambda at: at.state.turn == 1)
    assert table.position.due == back_at + WAIT
    assert table.wait()[0] == "timeout"
    assert not table.position.missing


def test_a_move_is_a_return():
    table = Table()
    cut_off(table)
    assert table.move("draw") == ["return", "move"]
    assert table.position.missing == {1}


def test_another_outage_starts_the_wait_again():
    table = Table()
    cut_off(table)
    assert table.do(Change.keep_time, table.now + WAIT - 1, after=WAIT - 1) == ["wait"]
    assert table.position.due == table.now + WAIT


def test_an_untimed_turn_gets_back_an_outage_of_a_week():
    table = Table(timer=None)
    due, week = table.position.due, 7 * 24 * 3600
    outage = (table.now, table.now + week + 60)
    assert table.do(Change.keep_time, outage[1], [outage], after=week + 60) == ["grace"]
    assert table.position.due == due + week + 60
