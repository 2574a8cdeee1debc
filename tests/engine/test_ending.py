"""R20 to R23."""

from dataclasses import replace
from itertools import combinations, product

import pytest

from games.engine import DRAW, DURBAN, apply, official_places, places
from games.engine.events import RoundEnded
from tests.support.positions import after, hand, playable, refusal, table


@pytest.mark.parametrize("last", ["KH", "2H", "JK", "8C", "8C suit S"])
def test_r20_the_last_card_wins_and_has_no_effect(last):
    state = after(table(last.split()[0], "3S"), f"play {last}")
    assert (state.over, hand(state, 1), state.scores) == (True, "3S", (0, 3))


def test_r20_a_suit_on_a_last_ordinary_card_is_still_refused():
    assert "names a suit" in refusal(table("KH", "3S"), "play KH suit S")


def test_r20_without_power_finish_a_lone_power_card_is_not_playable():
    state = table("8H", "3S", power_finish=False, must_play=True)
    assert playable(state) == set()
    assert "can't go out on a power card" in refusal(state, "play 8H")
    assert hand(after(state, "draw"), 0) == "8H 3C"


def test_r20_without_power_finish_only_the_last_card_of_the_play_matters():
    state = table("KH 2H 4H", "3S", power_finish=False, dump="K")
    assert "can't go out" in refusal(state, "play KH 4H 2H")
    assert after(state, "play KH 2H 4H").over


@pytest.mark.parametrize(
    ("left", "points"), [("8S", 50), ("JK", 50), ("2S 9S 10S", 21), ("JS QS KS", 30), ("AS", 1)]
)
def test_r21_cards_left_in_hand_score(left, points):
    assert after(table("KH", left), "play KH").scores == (0, points)


def test_r21_the_wild_rank_scores_wild_points_and_an_8_then_its_pips():
    assert after(table("KH", "QS", "8S", "JK", wild="Q", wild_points=20), "play KH").scores == (0, 20, 8, 20)


def test_r22_the_thousandth_move_takes_effect_and_ends_the_round_with_no_winner():
    state = table("KS", "9S")
    assert not after(state._replace(moves=998), "draw").over
    _, happened = apply(state._replace(moves=999), DRAW)
    assert RoundEnded(1, None, (("KS", "3C"), ("9S",)), (13, 9)) in happened


def test_r22_going_out_on_the_thousandth_move_wins():
    assert after(table("KH", "9S")._replace(moves=999), "play KH").scores == (0, 9)


def test_r22_each_play_draw_and_pass_is_one_move():
    assert after(table("KS", "9H 9S", stock="6H"), "draw", "pass", "play 9H").moves == 3


@pytest.mark.parametrize(("before", "over"), [(40, False), (41, True)])
def test_r23_by_points_the_match_ends_when_a_score_reaches_the_target(before, over):
    state = after(table("KH", "9S", end_by="points", end_at=50)._replace(scores=(7, before)), "play KH")
    assert (state.over, state.scores) == (over, (7, before + 9))


@pytest.mark.parametrize(("round", "over"), [(2, False), (3, True)])
def test_r23_by_rounds_the_match_ends_after_the_last(round, over):
    assert after(table("KH", "9S", end_at=3)._replace(round=round), "play KH").over == over


def test_r23_no_move_follows_the_end():
    assert refusal(after(table("KH", "9S"), "play KH"), "draw") == "The match is over."


def test_r23_ties_share_a_place():
    assert places([30, 10, 10, 45]) == (3, 1, 1, 4)


def test_leavers_are_placed_last_and_tied():
    assert places([0, 30, 5, 10], leavers=frozenset({0, 2})) == (3, 2, 3, 1)


@pytest.mark.parametrize(
    ("scores", "leavers", "expected"),
    [
        ((5, 9, 5, 9), (), (1, 3, 1, 3)),
        ((5, 9, 5, 9), (0,), (4, 3, 1, 3)),
        ((5, 9, 5, 9), (1,), (1, 4, 1, 3)),
        ((5, 9, 5, 9), (0, 1), (4, 4, 1, 3)),
        ((5, 9, 5, 9), (0, 2), (3, 1, 3, 1)),
        ((5, 9, 5, 9), (0, 1, 2), (2, 2, 2, 1)),
        ((5, 5, 5, 5), (3,), (1, 1, 1, 4)),
    ],
)
def test_a_leaver_comes_last_and_a_side_forfeits_only_if_both_leave(scores, leavers, expected):
    assert official_places(replace(DURBAN, partners=True), scores, frozenset(leavers)) == expected


def test_without_partners_the_others_move_up_past_a_leaver():
    for scores, count in product(product(range(3), repeat=3), range(4)):
        for leavers in map(frozenset, combinations(range(3), count)):
            assert official_places(DURBAN, scores, leavers) == places(scores, leavers)
