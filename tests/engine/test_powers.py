"""R10 to R14."""

import pytest

from tests.support.positions import after, hand, playable, refusal, table

EVERYTHING = "2S AH AS 8H JK KH"


@pytest.mark.parametrize(
    ("options", "penalties"),
    [({}, [2, 4, 6]), ({"stacking": "double"}, [2, 4, 8]), ({"take_amount": 3}, [3, 6, 9])],
)
def test_r10_take_cards_stack(options, penalties):
    state = table("2H 9D", "2S 9S", "2C 9H", **options)
    moves = ["play 2H", "play 2S", "play 2C"]
    assert [after(state, *moves[:count]).penalty for count in (1, 2, 3)] == penalties


def test_r10_a_joker_starts_a_penalty_of_five():
    assert after(table("JK 9D", "3S"), "play JK").penalty == 5


def test_r11_a_take_card_is_answered_by_any_take_card_or_an_ace():
    assert playable(table(EVERYTHING, "3S", pile="2H", penalty=2)) == {"2S", "AH", "AS"}


def test_r11_a_joker_is_answered_only_by_an_ace():
    state = table(EVERYTHING, "3S", pile="JK", suit="H", penalty=5)
    assert playable(state) == {"AH", "AS"}
    assert refusal(state, "play 2S") == "A 2 can't answer a Joker. Block with an Ace or take 5."


def test_r11_drawing_takes_the_whole_penalty_and_ends_the_turn():
    state = after(table("KS", "3S", pile="2C", penalty=4), "draw")
    assert (hand(state, 0), state.penalty, state.drawn, state.turn) == ("KS 3C 4C 6C 9C", 0, None, 1)


def test_r11_a_penalty_takes_what_there_is():
    state = after(table("KS", "3S", pile="4D 2H", stock="3C", penalty=6), "draw")
    assert (hand(state, 0), state.penalty) == ("KS 3C 4D", 0)


def test_r11_a_penalty_may_always_be_drawn():
    state = after(table("2S AS", "3S", pile="2H", stock="", penalty=2, must_play=True), "draw")
    assert (hand(state, 0), state.penalty, state.turn) == ("2S AS", 0, 1)


def test_r11_a_spent_penalty_card_is_matched_like_any_other():
    assert playable(after(table("KS", EVERYTHING, pile="2H", penalty=2), "draw")) == {
        "2S",
        "AH",
        "8H",
        "JK",
        "KH",
    }
    spent_joker = after(table("KS", EVERYTHING, pile="JK", suit="H", penalty=5), "draw")
    assert playable(spent_joker) == {"AH", "8H", "JK", "KH"}


def test_r12_an_ace_cancels_the_whole_penalty_and_play_passes_on():
    state = after(table("AS 9D", "3S", "4S", pile="2H", penalty=6), "play AS")
    assert (state.penalty, state.suit, state.turn) == (0, "S", 1)


@pytest.mark.parametrize(("ace_block", "blockers"), [("any", {"AH", "AS"}), ("suit", {"AH"}), ("off", set())])
def test_r12_the_table_says_which_aces_block(ace_block, blockers):
    assert playable(table("AH AS", "3S", pile="JK", suit="H", penalty=5, ace_block=ace_block)) == blockers


def test_r12_with_no_penalty_an_ace_must_match():
    assert playable(table("AH AS", "3S")) == {"AH"}


def test_r13_a_reverse_turns_the_direction():
    state = after(table("7H 9D", "3S", "4S", "7S 6S"), "play 7H")
    assert (state.direction, state.turn) == (-1, 3)
    state = after(state, "play 7S")
    assert (state.direction, state.turn) == (1, 0)


def test_r13_with_two_players_the_other_is_next():
    assert after(table("7H 9D", "3S"), "play 7H").turn == 1


def test_r14_a_skip_passes_over_the_next_player_in_either_direction():
    state = table("JH 9D", "3S", "4S", "6S", "9S")
    assert after(state, "play JH").turn == 2
    assert after(state._replace(direction=-1), "play JH").turn == 3


def test_r14_with_two_players_a_skip_plays_again():
    assert after(table("JH 9D", "3S"), "play JH").turn == 0
