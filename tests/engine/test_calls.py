"""R18 and R19."""

import pytest

from tests.support.positions import after, hand, table


def holding(cards, **options):
    return table(cards, "3S AS", calls=True, **options)


@pytest.mark.parametrize(
    ("rest", "drawn"), [("9D", 2), ("9D 4D", 2), ("9D 4D 6D", 2), ("9D 4D 6D QD", 0), ("", 0)]
)
def test_r18_a_play_that_leaves_three_two_or_one_needs_a_call(rest, drawn):
    state = holding(f"KH {rest}")
    assert len(after(state, "play KH").hands[0]) == len(rest.split()) + drawn
    assert hand(after(state, "play KH call"), 0) == rest


def test_r18_one_call_covers_several_cards():
    assert hand(after(holding("4H 4S 4D 9D", same_rank=True), "play 4H 4S 4D call"), 0) == "9D"


def test_r18_the_card_just_drawn_needs_no_call():
    assert hand(after(holding("9D", stock="6H 3C 4C"), "draw", "play 6H"), 0) == "9D"


def test_r18_without_the_option_nobody_calls():
    assert hand(after(table("KH 9D", "3S", calls=False), "play KH"), 0) == "9D"


def test_r19_a_missed_call_draws_two_and_passes_nothing_on():
    state = after(holding("KH 9D"), "play KH")
    assert (hand(state, 0), state.penalty, state.turn) == ("9D 3C 4C", 0, 1)


def test_r19_the_card_still_acts():
    state = after(holding("2H 9D"), "play 2H")
    assert (hand(state, 0), state.penalty) == ("9D 3C 4C", 2)


def test_r19_the_cards_are_drawn_after_the_play_is_down():
    assert hand(after(holding("KH 9D", stock=""), "play KH"), 0) == "9D 5H"


def test_r19_a_needless_call_does_nothing():
    state = holding("KH 9D 4D 6D QD")
    assert after(state, "play KH call") == after(state, "play KH")
