"""Which reason is given, in plain positions. test_honesty.py checks that every reason is true."""

from itertools import islice

import pytest

from games import coach
from games.bots.hard import observe
from games.bots.hard.choices import choices_from
from games.bots.playouts import play_on
from games.coach.reasons import _reason
from games.coach.reasons.choosing import main_merit
from games.coach.reasons.comparison import Comparison
from games.coach.reasons.evidence import drew_on
from games.coach.reasons.opponents import last_cards
from games.coach.reasons.partner import spared_a_penalty
from games.engine import CLASSIC, MZANSI, parse_move
from games.engine.cards import without
from tests.coach.claims import Scene
from tests.support.positions import after, full_table, on_turn

NAMES = ["Ann", "ben {0}", "Cal", "Dee"]
ONE_CARD_LEFT = ("4H 6H JK 3H KD QS 4C", "9H 10H 3S"), ["play 4H", "play 9H", "play 6H", "play 10H"]


def merit(state, better, worse, close=False):
    view = on_turn(state)
    ways = (choices_from(view, [parse_move(move)])[0] for move in (better, worse))
    return main_merit(Comparison(observe(view), *ways), close)


@pytest.mark.parametrize(
    ("hands", "moves", "options", "words"),
    [
        (("3D", "3S"), [], {}, "No card in your hand fits, so you must draw."),
        (("3H", "3S"), [], {"pile": "2H", "penalty": 2}, "You hold nothing that answers the penalty."),
        (("3H 3D", "3S"), [], {"rules": CLASSIC}, "This is the only card that you can play."),
        (("2H", "3S"), [], {"rules": MZANSI}, "You can't go out on a 2 at this table."),
        (
            ("8C 3H 3D 7S", "2S 3S JS JD AD"),
            [],
            {"rules": CLASSIC},
            "saves your 8 for a turn when nothing else fits.",
        ),
        (*ONE_CARD_LEFT, {}, "ben {0} holds only one card, and this makes them answer it or take 5."),
        (*ONE_CARD_LEFT, {"ace_block": "off"}, "take 5, since no card that they could hold answers it."),
    ],
)
def test_a_hint_says_why(hands, moves, options, words):
    assert coach.hint(on_turn(after(full_table(*hands, **options), *moves)), NAMES)[1].endswith(words)


@pytest.mark.parametrize(
    ("card", "name"), [("JH", "stop-skip"), ("7H", "stop-reverse"), ("JK", "stop-threat")]
)
def test_stopping_a_player_outranks_points_and_is_about_that_player(card, name):
    state = full_table(f"{card} 3H 4D 6S", "3S", "4S 9S 10S QS", "4C 6C 9C 10C", end_at=3)
    found = merit(state, f"play {card}", "play 3H", close=True)
    assert (found.name, found.about) == (name, 1)


def test_a_reverse_is_about_the_player_who_then_plays_next():
    state = full_table("7H 3H 4D 6S", "4H 3S 4S 9S", "6H 9D 10S QS", "4C 6C")
    state = after(state._replace(turn=3, stock=("KC", "KD")), "draw")
    state = state._replace(hands=(*state.hands[:3], ("4C",)))
    found = merit(state, "play 7H", "play 3H")
    assert (found.name, found.about, found.shown_by) == ("stop-void", 3, (0,))


def partners(hand, partner, moves=(), **options):
    """The steps up to seat 0's turn, which start with its partner's if there are any."""
    options = {"partners": True, **options}
    state = full_table(hand, "4S 9S 10S QS", partner, "4C 6C 9C 10C KH KD", **options)
    state = state._replace(turn=2 if moves else 0, stock=("KC", *without(state.stock, ["KC"])))
    script = iter([*moves, "draw"])
    return list(islice(play_on(state, [lambda *_: parse_move(next(script))] * 4, None), len(moves) + 1))


def checked(steps, better, worse, find):
    """The name and seat of the merit found, once its sentence has been held to the facts."""
    view, moves = on_turn(steps[-1].before), [parse_move(move) for move in (better, worse)]
    pair = Comparison(observe(view), *(choices_from(view, [move])[0] for move in moves))
    reason = _reason(pair, find(pair))
    Scene(steps, len(steps) - 1, *moves, reason).check(coach.explain(reason, NAMES), NAMES)
    return reason["facts"]["name"], reason["about"]


@pytest.mark.parametrize(
    ("steps", "better", "worse", "name"),
    [
        (partners("JH 3H 4D 6S", "3S"), "JH", "3H", "partner-turn"),
        (partners("JH JD 3H 6S", "3S", same_rank=True), "3H", "JH JD", "partner-skipped"),
        (partners("KS 3D 4H 6S", "8C 3S", ["play 8C suit D", "play KD"]), "3D", "KS", "partner-named"),
        (partners("KS 3D 4H 6S", "5D 3S", ["play 5D", "play KD"]), "3D", "KS", "partner-switched"),
        (partners("KS 3H 4D 6S", "3S", ["draw", "play KH"]), "KS", "3H", "partner-void"),
    ],
)
def test_helping_a_partner_who_is_nearly_out_comes_first(steps, better, worse, name):
    assert checked(steps, f"play {better}", f"play {worse}", lambda pair: main_merit(pair, False)) == (
        name,
        2,
    )


@pytest.mark.parametrize(
    ("position", "move"),
    [
        (("JH 3H 4D 6S", "3S"), "play JH"),
        (("KS 3D 4H 6S", "8C 3S", ["play 8C suit D", "play KD"]), "play 3D"),
        (("KS 3H 4D 6S", "3S", ["draw", "play KH"]), "play KS"),
    ],
)
def test_a_hint_helps_a_partner_where_it_would_hinder_an_opponent(position, move):
    together, alone = (
        coach.hint(on_turn(partners(*position, partners=partnered)[-1].before), NAMES)
        for partnered in (True, False)
    )
    assert str(together[0]) == move != str(alone[0])
    assert together[1].startswith("Your partner Cal")


def test_a_penalty_may_be_passed_on_to_a_partner():
    steps = partners("2H 3H 4D 6S", "3S")
    assert checked(steps, "play 3H", "play 2H", lambda pair: next(spared_a_penalty(pair))) == (
        "partner-penalty",
        2,
    )


@pytest.mark.parametrize("partnered", [False, True])
def test_only_an_opponent_is_kept_from_the_turn(partnered):
    state = partners("JH 3H 4D 6S", "3S", partners=partnered)[0].before
    assert (merit(state, "play 3H", "play JH").about == 2) != partnered


def test_a_one_card_hand_is_noticed_though_it_does_not_play_next():
    steps = partners("KS 3D 4H 6S", "8C 3S", ["play 8C suit D", "play KD"], partners=False)
    assert checked(steps, "play KS", "play 3D", lambda pair: next(last_cards(pair))) == ("last-named", 2)


def test_a_draw_is_evidence_until_that_player_plays_the_suit_from_hand():
    state = full_table("3S 4S 9H", "4H 6H 10H QH")._replace(stock=("KC", "KH", "KD"))
    state = after(state, "draw", "play 4H")
    assert drew_on(on_turn(state), 0, "H") == (0, 1)
    assert drew_on(on_turn(state), 0, "S") is None
    state = after(state, "draw", "play KH", "play 6H", "draw")
    assert drew_on(on_turn(state), 0, "H") == (5, 1)
    assert drew_on(on_turn(after(state, "play 10H", "play 9H")), 0, "H") is None


@pytest.mark.parametrize(("rounds", "given"), [(1, False), (3, True)])
def test_points_are_a_reason_only_where_they_count(rounds, given):
    state = full_table("KH 3H 4D 6S", "9S", rules=CLASSIC, end_by="rounds", end_at=rounds)
    assert (merit(state, "play KH", "play 3H", close=True).name == "points") == given
