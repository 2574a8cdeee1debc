"""Which reason is given, in plain positions. test_honesty.py checks that every reason is true."""

import pytest

from games import coach
from games.bots.hard import observe
from games.bots.hard.choices import choices_from
from games.coach.reasons.choosing import main_merit
from games.coach.reasons.comparison import Comparison
from games.coach.reasons.evidence import drew_on
from games.coach.reasons.opponents import last_cards
from games.engine import CLASSIC, MZANSI, parse_move, play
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
    """Seat 0 to move, after any moves, which start with its partner's."""
    state = full_table(hand, "4S 9S 10S QS", partner, "4C 6C 9C 10C KH KD", partners=True, **options)
    return after(state._replace(turn=2 if moves else 0, stock=("KC", "QC", *state.stock)), *moves)


@pytest.mark.parametrize(
    ("state", "better", "worse", "name"),
    [
        (partners("JH 3H 4D 6S", "3S"), "JH", "3H", "partner-turn"),
        (partners("JH JD 3H 6S", "3S", same_rank=True), "3H", "JH JD", "partner-skipped"),
        (partners("KS 3D 4H 6S", "8C 3S", ["play 8C suit D", "play KD"]), "3D", "KS", "partner-named"),
        (partners("KS 3D 4H 6S", "5D 3S", ["play 5D", "play KD"]), "3D", "KS", "partner-switched"),
        (partners("KS 3H 4D 6S", "3S", ["draw", "play KH"]), "KS", "3H", "partner-void"),
        (partners("3H", "3S"), "3H", None, "side-out"),
    ],
)
def test_helping_a_partner_who_is_nearly_out_comes_first(state, better, worse, name):
    found = merit(state, f"play {better}", f"play {worse}" if worse else "draw")
    assert (found.name, found.about) == (name, 2 if worse else None)


def test_a_partner_who_is_nearly_out_is_nobody_to_keep_from_the_turn():
    state = full_table("JH 3H 4D 6S", "4S 9S 10S QS", "3S", "4C 6C 9C 10C")
    assert merit(state, "play 3H", "play JH").name == "stop-order"
    assert merit(partners("JH 3H 4D 6S", "3S"), "play 3H", "play JH").about != 2


def test_a_one_card_hand_is_noticed_though_it_does_not_play_next():
    state = full_table("KS 3D 4S 6S", "4H 9S 10S QS", "8C 3S", "4C 6C KD")._replace(turn=2)
    view = on_turn(after(state, "play 8C suit D", "play KD"))
    pair = Comparison(observe(view), *(choices_from(view, [play(card)])[0] for card in ("KS", "3D")))
    assert [(one.name, one.about, one.shown_by) for one in last_cards(pair)] == [("last-named", 2, (0,))]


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
