from dataclasses import replace
from itertools import pairwise
from random import Random

from games.bots import BOTS, RUNGS, bot_name, choose
from games.bots.arena import Side, contest
from games.bots.hard import observe
from games.bots.hard.choices import choices, choices_from
from games.bots.playouts import play_on, playouts
from games.engine import DURBAN, apply, start
from tests.support.positions import SEED, any_positions, on_turn


def test_each_rung_is_a_level_that_plays_legally_under_its_own_name():
    for rung in RUNGS:
        assert bot_name(rung.level, []) == rung.name
        for state in any_positions(1, 20):
            assert apply(state, choose(rung.level, on_turn(state), Random(1)))


def test_a_rung_whose_name_is_taken_borrows_another():
    assert bot_name(RUNGS[0].level, [RUNGS[0].name]) != RUNGS[0].name


def rises(figures):
    return all(lower < higher for lower, higher in pairwise(figures))


def win_rate(rung, games):
    """Every rung gets the same deals, and plays each from both seats."""
    side = Side(rung.bot)
    list(contest(side, Side(BOTS["greedy"]), DURBAN, seats=2, matches=games, seed=1))
    return side.wins / games


def test_each_of_the_lower_four_rungs_wins_more_than_the_last_and_the_top_two_more_still():
    lower = [win_rate(rung, 400) for rung in RUNGS[:4]]
    assert rises(lower), lower
    assert min(win_rate(rung, 60) for rung in RUNGS[-2:]) > lower[-1] + 0.1


def test_from_the_fourth_rung_up_each_chooses_better_moves_than_the_last():
    """These are about four points apart, which would take thousands of slow matches to show. So they all
    get the same positions, and the network, which the test above shows to win, weighs their moves."""
    deals = (start(DURBAN, 2, f"{number:064}") for number in range(10))
    steps = (step for deal in deals for step in play_on(deal, [BOTS["greedy"]] * 2, Random(1)))
    # The network is never asked about going out.
    views = [view for step in steps if choices(view := on_turn(step.before))[0].hand]

    def standing(view, move):
        return max(observe(view).estimate(end).standing for end in choices_from(view, [move]))

    def total(rung):
        rng = Random(1)
        return sum(standing(view, rung.bot(view, rng)) for view in views)

    totals = [total(rung) for rung in RUNGS[3:]]
    assert rises(totals), totals


def test_playouts_of_one_deal_differ_and_each_can_be_had_again():
    rules = replace(DURBAN, end_at=2)
    found = list(playouts(rules, 4, SEED, range(6)))
    assert {len(points) for points in found} == {2}
    assert len(set(map(tuple, found))) > 3
    assert list(playouts(rules, 4, SEED, range(4, 6))) == found[4:]
