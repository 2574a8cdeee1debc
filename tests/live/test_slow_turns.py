"""Turns that last days: outages, and moves made for a player who has no choice."""

import pytest

from games.bots.simple import greedy
from games.engine import CLASSIC, DRAW, DURBAN, MAU_MAU, MZANSI, IllegalMove, apply, play, start, view_of
from games.engine.cards import SUITS
from games.engine.choices import only_move
from games.engine.moves import PASS
from games.live.play.change import Change
from games.models.time_control import DAY, LEAST_TIME_OWED
from tests.support.clockwork import Table


def test_a_restart_does_not_renew_a_slow_turn():
    table = Table(timer=DAY)
    due = table.position.due
    assert table.do(Change.keep_time, table.now + 60, [(table.now + 30, table.now + 60)], after=90) == []
    assert table.wait(late=120, last_outage_at=due + 100)[0] == "timeout"


def test_a_long_outage_gives_back_what_the_turn_lost_once():
    table = Table(timer=DAY)
    due, outages = table.position.due, [(table.now - 500, table.now + LEAST_TIME_OWED)]
    assert table.do(Change.keep_time, 0, outages, after=DAY) == ["grace"]
    assert table.position.due == due + LEAST_TIME_OWED
    assert table.do(Change.keep_time, 0, outages, after=1) == []


def test_two_slow_timeouts_in_a_row_bring_a_stand_in():
    table = Table(bots=("", "normal"), timer=DAY)
    while 0 not in table.position.stand_ins:
        table.wait()
    assert [entry.kind for entry in table.entries].count("timeout") == 2


def legal_moves(state):
    view = view_of(state, state.turn)
    suits = (None, *SUITS) if len(view.hand) > 1 else (None,)
    for move in (
        DRAW,
        PASS,
        *(play(c, suit=s, call=view.must_call()) for c in set(view.hand) for s in suits),
    ):
        try:
            apply(state, move)
        except IllegalMove:
            continue
        yield move


@pytest.mark.parametrize("rules", [DURBAN, CLASSIC, MZANSI, MAU_MAU])
def test_a_move_is_forced_exactly_when_no_other_is_legal(rules):
    forced = 0
    for seed in "123":
        state = start(rules, 3, seed * 64)
        while state.round == 1 and not state.over:
            view, legal = view_of(state, state.turn), list(legal_moves(state))
            assert only_move(view) == (legal[0] if len(legal) == 1 else None)
            forced += len(legal) == 1
            state, _ = apply(state, greedy(view))
    assert forced
