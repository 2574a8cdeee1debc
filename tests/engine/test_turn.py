"""R5 to R9."""

from games.engine.shuffle import shuffled
from tests.support.positions import SEED, after, hand, on_turn, playable, refusal, table


def test_r5_a_card_leads_by_suit_by_rank_or_as_a_wild_or_joker():
    assert playable(table("KH 5S 8C JK 9D", "3S")) == {"KH", "5S", "8C", "JK"}


def test_r5_a_card_that_does_not_match_is_refused():
    assert refusal(table("9D KH", "3S"), "play 9D") == "The 9 of diamonds doesn't match. Play hearts or a 5."


def test_r5_the_refusal_says_where_the_suit_came_from_and_when_to_draw():
    named = after(table("8C 4D", "9C KH"), "play 8C suit H")
    assert refusal(named, "play 9C").endswith("The 8 named hearts, so play hearts.")
    joker = after(table("JK 9C KH", "3S"), "play JK", "draw")
    assert refusal(joker, "play 9C").endswith("A Joker leaves the suit as it was, so play hearts.")
    assert refusal(table("9D KC", "3S"), "play 9D").endswith("Play hearts or a 5. You can't, so draw.")
    threatened = after(table("2H 4D", "9H KH"), "play 2H")
    assert refusal(threatened, "play 9H").endswith("Only a 2 or an Ace can, so take 2 cards.")


def test_r5_a_card_must_be_held():
    assert refusal(table("9D KH", "3S"), "play QH") == "You don't hold the Queen of hearts."


def test_r5_a_play_passes_the_turn():
    state = after(table("KH 9D", "3S", "4S"), "play KH")
    assert (state.top, hand(state, 0), state.turn) == ("KH", "9D", 1)


def test_r5_a_wild_goes_on_a_wild_only_if_the_table_allows():
    assert playable(table("8S 4S", "3S", pile="8H", suit="S")) == {"8S", "4S"}
    assert playable(table("8S 4S", "3S", pile="8H", suit="S", wild_on_wild=False)) == {"4S"}


def test_r5_wild_on_wild_restricts_only_the_first_card():
    state = table("8S 8C 4D", "3S", wild_on_wild=False, same_rank=True)
    assert after(state, "play 8S 8C suit D").top == "8C"


def test_r6_the_suit_follows_the_card_played():
    assert after(table("5S 9D", "3S"), "play 5S").suit == "S"


def test_r6_a_wild_sets_the_named_suit_not_its_own():
    assert playable(after(table("8C 9D", "3C 3D"), "play 8C suit D")) == {"3D"}


def test_r6_a_wild_must_name_a_suit_and_nothing_else_may():
    state = table("8C KH", "3S")
    assert refusal(state, "play 8C") == "Name a suit with your 8."
    assert refusal(state, "play KH suit S") == "Only an 8 names a suit."


def test_r6_a_joker_leaves_the_suit_as_it_was():
    assert after(table("JK 9D", "3S"), "play JK").suit == "H"


def test_r7_drawing_stops_at_the_first_card_that_may_be_played():
    state = after(table("KS", "3S", stock="3C 4C 6H 9H", draw_limit=5), "draw")
    assert (hand(state, 0), state.drawn, state.turn) == ("KS 3C 4C 6H", "6H", 0)


def test_r7_drawing_stops_at_the_limit_and_ends_the_turn():
    state = after(table("KS", "3S", stock="3C 4C 6H", draw_limit=2), "draw")
    assert (hand(state, 0), state.drawn, state.turn) == ("KS 3C 4C", None, 1)


def test_r7_the_last_card_allowed_may_still_be_played():
    assert after(table("KS", "3S", stock="3C 6H", draw_limit=2), "draw", "play 6H").top == "6H"


def test_r7_the_drawn_card_may_be_kept():
    state = after(table("KS", "3S", stock="6H"), "draw", "pass")
    assert (hand(state, 0), state.drawn, state.turn) == ("KS 6H", None, 1)


def test_r7_after_a_draw_only_that_card_may_be_played_and_alone():
    state = after(table("KH 6S 9D", "3S", stock="6H 3C", same_rank=True), "draw")
    assert "only play the 6 of hearts" in refusal(state, "play KH")
    assert "on its own" in refusal(state, "play 6H 6S")
    assert "drawn already" in refusal(state, "draw")


def test_r7_there_is_no_passing_without_a_draw():
    assert "just drawn" in refusal(table("KS", "3S"), "pass")


def test_r8_must_play_forbids_drawing_even_with_only_a_wild():
    assert "must play" in refusal(table("8C KS", "3S", must_play=True), "draw")


def test_r8_must_play_forbids_keeping():
    assert "must play" in refusal(after(table("KS", "3S", stock="6H", must_play=True), "draw"), "pass")


def test_r8_otherwise_a_player_who_can_play_may_draw():
    assert hand(after(table("KH", "3S"), "draw"), 0) == "KH 3C"


def test_r8_with_nothing_to_draw_a_player_who_can_play_must():
    assert "nothing left to draw" in refusal(table("KH", "3S", stock=""), "draw")
    assert on_turn(table("KH", "3S", stock="", pile="4H 5H")).can_draw


def test_r9_the_discards_under_the_top_become_the_stock_and_the_suit_stays():
    state = after(table("KS", "3S", pile="3C 4C 6C 9C 8H", suit="D", stock=""), "draw")
    assert state.hands[0][1:] + state.stock == shuffled(("3C", "4C", "6C", "9C"), SEED, 1, 1)
    assert (state.discards, state.suit) == (("8H",), "D")


def test_r9_nothing_is_shuffled_until_a_card_is_needed():
    state = after(table("KS", "3S", pile="4H 5H", stock="3C"), "draw")
    assert (state.stock, state.discards) == ((), ("4H", "5H"))


def test_r9_with_no_cards_anywhere_a_draw_just_ends_the_turn():
    state = after(table("KS", "3S", stock=""), "draw")
    assert (hand(state, 0), state.turn) == ("KS", 1)
