"""A suspended match stands still, and nobody loses a turn as it resumes."""

import pytest

from games.live.play.change import Change
from games.live.play.position import Actor
from games.refusals import Refused
from tests.support.clockwork import Table

HOUR = 3600


@pytest.mark.parametrize(
    "moment",
    [lambda at: at.state.turn == 0, lambda at: at.state.turn == 1, lambda at: at.paused],
    ids=["person", "bot", "between rounds"],
)
def test_nothing_happens_until_it_resumes(moment):
    table = Table(bots=("", "normal"), end_at=5)
    table.play_until(moment)
    assert table.do(Change.suspend) + table.do(Change.suspend) == ["suspend"]
    assert (table.position.due, table.position.awaits) == (None, None)
    assert table.do(Change.keep_time, table.now + HOUR, after=HOUR) + table.do(Change.finish) == []
    with pytest.raises(Refused, match="paused"):
        table.move("draw")
    assert "deal" not in table.do(Change.carry_on, 0)
    assert table.do(Change.resume) + table.do(Change.resume) == ["resume"]
    assert table.position.due > table.now
    assert table.do(Change.keep_time, table.now - 1) == []


def test_after_a_short_stop_the_turn_starts_afresh():
    table = Table()
    table.do(Change.suspend, after=17)
    table.do(Change.resume, after=60)
    assert table.position.due == table.now + 15


def test_after_a_long_stop_a_turn_waits_two_minutes_for_its_player():
    table = Table()
    table.do(Change.suspend)
    table.do(Change.resume, after=HOUR)
    resumed = table.now
    assert table.wait()[0] == "timeout"
    assert table.now == resumed + 120


def test_bots_do_not_finish_a_match_that_everyone_leaves_meanwhile():
    table = Table()
    table.do(Change.suspend)
    for seat in (0, 1):
        table.do(Change.leave, seat, Actor.PLAYER)
    assert table.do(Change.keep_time, 0, after=60) == []
    table.do(Change.resume)
    assert "move" in table.wait()
