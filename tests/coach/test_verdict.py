from random import Random

import pytest

from games import coach
from games.bots.hard import hard
from games.bots.hard.choices import playing_moves
from games.engine import CLASSIC, IllegalMove, apply, parse_move
from games.text.advice import KIND_OF
from games.text.review import FINDS, GRADE_OF, RULES_OF_THUMB, SLIPS
from tests.support.positions import any_move, any_positions, full_table, on_turn, swap_hidden


def seen(*hands, scores=(0, 0), **options):
    return on_turn(full_table(*hands, **options)._replace(scores=scores))


def judge(view, move):
    return coach.judge(view, parse_move(move))


@pytest.fixture(scope="module")
def states():
    return [state for seed in range(40) for state in any_positions(seed, 60)[::8]]


def test_a_forced_move_is_not_judged():
    assert judge(seen("3D 4D", "3S"), "draw") is None
    assert judge(seen("3H 4D", "3S", rules=CLASSIC), "play 3H") is None
    assert judge(seen("8D", "3S", rules=CLASSIC), "play 8D suit H") is None


def test_not_going_out_is_a_blunder():
    verdict = judge(seen("3H", "3S"), "draw")
    assert (verdict["best"], verdict["chance"], verdict["label"]) == ("play 3H", 1, "blunder")
    assert verdict["kind"] == "finish"


def test_the_suit_named_is_judged():
    verdict = judge(seen("8C 3D", "2S 3S JS", rules=CLASSIC), "play 8C suit S")
    assert (verdict["best"], verdict["kind"]) == ("play 8C suit D", "suit")
    assert (
        verdict["why"]
        == "Naming diamonds leaves play in diamonds, your longest suit: you would hold one diamond."
    )


def test_a_forgotten_call_is_a_slip_even_with_one_card_to_play():
    view = seen("3H 4H", "2S 3S JS", rules=CLASSIC, calls=True, call_penalty=3, pile="3D")
    verdict = judge(view, "play 3H")
    assert (verdict["best"], verdict["kind"]) == ("play 3H call", "call")
    assert verdict["why"] == "A play that leaves you one card needs a call, or you must take 3."
    assert [option["move"] for option in coach.options(view)] == ["play 3H call", "play 3H"]


def test_a_call_or_a_suit_that_was_not_needed_changes_nothing():
    assert judge(seen("8C", "3S"), "play 8C suit S call")["label"] == "best"


def test_a_close_call_is_no_slip():
    view = seen("3H 4H 9S 10D QC", "2S 3S JS JD AD", rules=CLASSIC)
    assert {judge(view, move)["label"] for move in ("play 3H", "play 4H")} == {"best", "good"}


def test_a_way_out_that_the_obvious_move_misses_is_a_find():
    verdict = judge(seen("JH 10H", "3D"), "play JH")
    assert (verdict["label"], verdict["why"]) == (
        "find",
        "The Jack of hearts gives you another turn, and you can then go out.",
    )


def test_a_wild_that_would_end_the_match_is_best_shed_though_it_costs_the_round():
    cards = "8C 3H 4D", "2S", "2D 3D", "2C JC"
    alone = judge(seen(*cards, scores=(0,) * 4, rules=CLASSIC, end_by="rounds", end_at=1), "play 8C suit H")
    in_match = judge(seen(*cards, scores=(0,) * 4, rules=CLASSIC), "play 8C suit H")
    assert alone["best"] == "play 3H"
    assert parse_move(in_match["best"]).cards == ("8C",)
    assert in_match["label"] not in coach.SLIP_LABELS


def test_playing_where_the_hard_bot_would_draw_costs_nothing(states):
    waits = [state for state in states if on_turn(state).playable and not hard(on_turn(state)).cards]
    assert waits
    for view in map(on_turn, waits):
        verdicts = [coach.judge(view, move) for move in playing_moves(view)]
        assert min(verdict["cost"] for verdict in verdicts) == 0


def test_an_illegal_move_is_refused():
    with pytest.raises(IllegalMove):
        judge(seen("3H 4D", "3S"), "play 4D")


def test_any_legal_move_gets_a_sound_verdict(states):
    rng = Random(1)
    for state in states:
        if verdict := coach.judge(on_turn(state), any_move(state, rng)[0]):
            assert 0 <= verdict["cost"] <= verdict["loss"] <= verdict["chance"] <= 1
            assert verdict["label"] in GRADE_OF
            assert (verdict["kind"] is None) == (verdict["label"] in ("best", "good"))
            best = judge(on_turn(state), verdict["best"])
            assert (best["loss"], best["chance"]) == (0, verdict["chance"])


def test_options_are_legal_distinct_and_best_first(states):
    for state in states[::2]:
        options = coach.options(on_turn(state))
        for option in options:
            apply(state, parse_move(option["move"]))
        assert len({option["move"] for option in options}) == len(options)
        assert options == sorted(options, key=lambda option: -option["chance"])


def test_swapping_the_hidden_cards_does_not_change_a_verdict(states):
    rng = Random(1)
    for state in states[::2]:
        move = any_move(state, rng)[0]._replace(call=False)
        swapped = swap_hidden(state, state.turn, rng)._replace(drawn=state.drawn)
        assert coach.judge(on_turn(swapped), move) == coach.judge(on_turn(state), move)


def test_every_kind_has_its_names_and_a_rule_of_thumb():
    assert set(KIND_OF.values()) == set(SLIPS) == set(FINDS) == set(RULES_OF_THUMB)
