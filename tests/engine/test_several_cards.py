"""R15 to R17."""

import pytest

from tests.support.positions import after, hand, refusal, table


def test_one_card_at_a_time_unless_an_option_says_otherwise():
    assert "one card at a time" in refusal(table("4H 4S 9D", "3S"), "play 4H 4S")


def test_the_first_card_must_be_able_to_lead():
    assert "doesn't match" in refusal(table("4H 4S 9D", "3S", same_rank=True), "play 4S 4H")


def test_a_card_is_played_only_as_often_as_it_is_held():
    assert "another 4 of hearts" in refusal(table("4H 9D", "3S", same_rank=True), "play 4H 4H")


def test_a_play_never_mixes_kinds():
    state = table("KH KS 4S 9D", "3S", same_rank=True, dump="K")
    assert "Only hearts" in refusal(state, "play KH KS 4S")


def test_r15_cards_of_one_rank_go_together_and_the_last_sets_the_suit():
    state = after(table("4H 4S 9D", "3S", same_rank=True), "play 4H 4S")
    assert (hand(state, 0), state.suit) == ("9D", "S")


def test_r15_jokers_never_go_together():
    assert "on its own" in refusal(table("JK JK 9D", "3S", same_rank=True), "play JK JK")


@pytest.mark.parametrize(("stacking", "penalty"), [("add", 6), ("double", 8)])
def test_r15_each_take_card_stacks(stacking, penalty):
    state = table("2H 2S 9D", "3S", pile="2C", penalty=2, same_rank=True, stacking=stacking)
    assert after(state, "play 2H 2S").penalty == penalty


def test_r15_two_reverses_cancel():
    assert after(table("7H 7S 9D", "3S", "4S", same_rank=True), "play 7H 7S").direction == 1


@pytest.mark.parametrize(("others", "turn"), [(4, 4), (3, 0), (2, 0), (1, 0)])
def test_r15_three_skips_pass_over_three_players_or_all_the_others(others, turn):
    state = table("JH JS JC 9D", *["3S", "4S", "6S", "9S"][:others], same_rank=True)
    assert after(state, "play JH JS JC").turn == turn


def test_r15_wilds_name_one_suit():
    assert after(table("8H 8S 9D", "3S", same_rank=True), "play 8H 8S suit D").suit == "D"


def test_r16_a_dump_leads_its_suit_in_any_order():
    state = table("KH 9H 3H 9D", "3S", dump="K")
    assert hand(after(state, "play KH 9H 3H"), 0) == "9D"
    assert "Only hearts" in refusal(state, "play KH 9H 9D")
    assert "start with a King" in refusal(state, "play 9H KH")


def test_r16_only_the_last_card_acts():
    state = table("KH 2H JH 8H 9D", "3S", "4S", dump="K")
    took, skipped = after(state, "play KH 8H JH 2H"), after(state, "play KH 8H 2H JH")
    assert (took.penalty, took.turn) == (2, 1)
    assert (skipped.penalty, skipped.turn) == (0, 2)
    assert after(state, "play KH 2H 8H suit D").suit == "D"


def test_r17_a_run_starts_anywhere_and_climbs_to_the_ace():
    assert hand(after(table("3H QH KH AH 9D", "3S", run="3"), "play 3H QH KH AH"), 0) == "9D"


@pytest.mark.parametrize("cards", ["9H QH", "KH QH", "AH 2H"])
def test_r17_a_run_has_no_gap_never_descends_and_does_not_wrap(cards):
    assert "climb one rank" in refusal(table("3H 9H QH KH AH 2H", "3S", run="3"), f"play 3H {cards}")


def test_r17_only_the_last_card_acts():
    state = table("3H 10H JH QH 9D", "3S", "4S", run="3")
    assert after(state, "play 3H 10H JH").turn == 2
    assert after(state, "play 3H 10H JH QH").turn == 1
