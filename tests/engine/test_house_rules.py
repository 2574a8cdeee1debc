"""R26 to R33, and the record format that holds them."""

from dataclasses import replace

import pytest

from games.engine import CLASSIC, DRAW, DURBAN, MAU_MAU, MZANSI, PRESETS, BadRules, Rules, apply, events
from games.engine.rules import MOVE_LIMIT, OPTION_VALUES
from tests.support.positions import after, hand, on_turn, playable, refusal, refused, table

ANSWERS = "2C JK 8C AC 5C"


def test_r26_a_joker_starts_a_penalty_of_the_tables_size():
    assert after(table("JK 3S", "4S", joker_amount=9), "play JK").penalty == 9


@pytest.mark.parametrize(
    ("joker_stacking", "top", "answers"),
    [
        ("off", "JK", {"AC"}),
        ("off", "2H", {"AC", "2C"}),
        ("joker", "JK", {"AC", "JK"}),
        ("joker", "2H", {"AC", "2C"}),
        ("mixed", "JK", {"AC", "2C", "JK"}),
        ("mixed", "2H", {"AC", "2C", "JK"}),
    ],
)
def test_r27_says_what_may_answer_what(joker_stacking, top, answers):
    state = table(ANSWERS, "4S", pile=f"5H {top}", suit="H", penalty=5, joker_stacking=joker_stacking)
    assert playable(state) == answers


@pytest.mark.parametrize(("stacking", "penalty"), [("add", 16), ("double", 33)])
def test_r27_a_joker_always_adds_and_a_take_card_adds_or_doubles(stacking, penalty):
    state = table("2H 2S 2D 3S", "JK JK 4S", joker_stacking="mixed", stacking=stacking, same_rank=True)
    assert after(state, "play 2H", "play JK", "play 2S 2D", "play JK").penalty == penalty


def test_r27_stacked_jokers_leave_the_suit_and_are_played_one_at_a_time():
    state = after(table("JK 3S", "JK JK 4S", joker_stacking="joker", same_rank=True), "play JK")
    assert "on its own" in refusal(state, "play JK JK")
    assert after(state, "play JK").suit == "H"


@pytest.mark.parametrize("move", ["play 8C suit D", "play 8C 8S suit D"])
def test_r28_a_wild_cancels_the_penalty_names_a_suit_and_play_passes_on(move):
    state = table("8C 8S 3S", "4S", "6S", pile="2H", penalty=4, wild_block=True, same_rank=True)
    state = after(state, move)
    assert (state.penalty, state.suit, state.turn) == (0, "D", 1)
    assert state.history[-1] == events.Blocked(0, 4)


def test_r28_a_last_wild_cannot_block_where_nobody_goes_out_on_a_power_card():
    state = table("8C", "4S", pile="2H", penalty=2, rules=MZANSI)
    assert (playable(state), on_turn(state).can_draw) == (set(), True)


def test_r28_a_wild_with_nothing_to_block_is_only_a_wild():
    assert isinstance(
        after(table("8C 3S", "4S", wild_block=True), "play 8C suit S").history[-1], events.Played
    )


def test_r29_a_draw_stops_at_a_card_that_fits_and_ends_the_turn():
    state = after(table("KS", "3S", stock="3C 6H 9H", draw_limit=5, play_drawn=False, must_play=True), "draw")
    assert (hand(state, 0), state.turn, state.drawn) == ("KS 3C 6H", 1, None)


def test_r29_the_table_is_not_told_whether_the_drawn_card_fits():
    told = {apply(table("KS", "3S", stock=card, play_drawn=False), DRAW)[1] for card in ("6H", "6C")}
    assert len(told) == 1


def test_r30_a_draw_goes_on_through_a_reshuffle_until_a_card_fits():
    state = table("KS", "3S", pile="9H 5H", stock="3C 4C 6C 9C 10C QC", draw_limit=None)
    state = after(state, "draw")
    assert (len(state.hands[0]), state.drawn, state.turn) == (8, "9H", 0)


def test_r30_a_draw_ends_the_turn_when_nothing_is_left():
    state = after(table("KS", "3S", pile="9D 5H", stock="3C 4C", draw_limit=None), "draw")
    assert (hand(state, 0), state.stock, state.turn) == ("KS 3C 4C 9D", (), 1)


@pytest.mark.parametrize(("move", "left"), [("play 4H", 2), ("play 4H 4S", 5), ("play 4H 4S call", 1)])
def test_r31_a_call_is_due_from_the_tables_number_and_costs_its_penalty(move, left):
    state = table("4H 4S 3S", "6S", calls=True, call_from=1, call_penalty=4, same_rank=True)
    assert len(after(state, move).hands[0]) == left


def test_r32_an_again_card_gives_a_fresh_turn_even_when_just_drawn():
    state = after(table("3H 4S", "6S", "9S", stock="KH 3C", again="K", calls=True), "draw", "play KH")
    view = on_turn(state)
    assert (state.turn, view.playable, view.can_draw, view.can_pass) == (0, ("3H",), True, False)
    assert view.must_call()


def test_r32_several_again_cards_give_one_turn():
    state = after(table("KH KS 3S 4S", "6S", "9S", again="K", same_rank=True), "play KH KS")
    assert (state.turn, after(state, "play 3S").turn) == (0, 1)


@pytest.mark.parametrize(("move", "turn"), [("play QH 3H KH", 0), ("play QH KH 3H", 1)])
def test_r32_in_a_dump_it_acts_only_as_the_last_card(move, turn):
    assert after(table("QH KH 3H 4S", "6S", again="K", dump="Q"), move).turn == turn


def test_r32_a_missed_call_is_paid_before_the_next_turn():
    state = after(table("KH 4S", "6S", again="K", calls=True), "play KH")
    assert (hand(state, 0), state.turn) == ("4S 3C 4C", 0)


def test_r32_it_is_a_power_card_for_going_out_and_answers_no_penalty():
    assert playable(table("KH", "6S", again="K", power_finish=False)) == set()
    assert playable(table("KH 3S", "6S", pile="2H", penalty=2, again="K")) == set()


def test_r32_another_turn_does_not_outlast_the_move_limit():
    assert after(table("KH 4S", "6S", again="K")._replace(moves=MOVE_LIMIT - 1), "play KH").over


def test_r32_one_rank_must_stay_ordinary():
    one_left = replace(DURBAN, deck=32, take="9", dump="10", run="Q")
    with refused(BadRules, "ordinary"):
        replace(one_left, again="K")


@pytest.mark.parametrize(
    ("others", "move", "turn", "direction"),
    [(1, "play 7H", 0, -1), (1, "play 7H 7S", 1, 1), (1, "play 7H 7S 7D", 0, -1), (2, "play 7H", 2, -1)],
)
def test_r33_an_odd_number_of_reverses_gives_one_of_two_players_another_turn(others, move, turn, direction):
    state = after(table("7H 7S 7D 3S", *["6S"] * others, reverse_again=True, same_rank=True), move)
    assert (state.turn, state.direction) == (turn, direction)


@pytest.mark.parametrize("rules", [DURBAN, CLASSIC, MZANSI, MAU_MAU, replace(CLASSIC, draw_limit=None)])
def test_rules_are_written_with_every_option(rules):
    assert rules.options().keys() == {"preset", "end_at", "partners", *OPTION_VALUES}
    assert Rules.from_options(rules.options()) == rules


def test_a_missing_option_does_not_follow_a_preset_that_has_changed(monkeypatch):
    monkeypatch.setitem(PRESETS, "durban", replace(DURBAN, hand_size=7, joker_amount=4))
    rules = Rules.from_options({"preset": "durban"})
    assert (rules.hand_size, rules.joker_amount) == (8, 5)
