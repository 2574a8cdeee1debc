from dataclasses import replace
from random import Random

from games.bots import BOTS, RUNGS, bot_name, choose
from games.bots.arena import Side, contest
from games.bots.playouts import playouts
from games.engine import DURBAN, apply
from tests.support.positions import SEED, any_positions, on_turn


def test_each_rung_is_a_level_that_plays_legally_under_its_own_name():
    for rung in RUNGS:
        assert bot_name(rung.level, []) == rung.name
        for state in any_positions(1, 20):
            assert apply(state, choose(rung.level, on_turn(state), Random(1)))


def test_a_rung_whose_name_is_taken_borrows_another():
    assert bot_name(RUNGS[0].level, [RUNGS[0].name]) != RUNGS[0].name


def test_the_bottom_middle_and_top_rungs_rise_in_strength():
    def wins(rung):
        side = Side(rung.bot)
        list(contest(side, Side(BOTS["greedy"]), DURBAN, seats=2, games=60, seed=1))
        return side.wins

    assert wins(RUNGS[0]) < wins(RUNGS[3]) < wins(RUNGS[-1])


def test_playouts_of_one_deal_differ_and_each_can_be_had_again():
    rules = replace(DURBAN, end_at=2)
    found = list(playouts(rules, 4, SEED, range(6)))
    assert {len(points) for points in found} == {2}
    assert len(set(map(tuple, found))) > 3
    assert list(playouts(rules, 4, SEED, range(4, 6))) == found[4:]
