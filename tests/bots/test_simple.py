from collections import Counter
from random import Random

import pytest

from games.bots import choose
from tests.support.positions import after, on_turn, table


def normal(state):
    return str(choose("normal", on_turn(state), Random()))


def tally(level, state):
    rng = Random(1)
    return Counter(str(choose(level, on_turn(state), rng)) for _ in range(1200))


@pytest.mark.parametrize(
    ("cards", "options", "move"),
    [
        ("3H KH 5S 8C", {}, "play KH"),
        ("KH JK 8C", {}, "play JK"),
        ("8C 3D 4D KS", {}, "play 8C suit D"),
        ("8C 8D 3S", {}, "play 8C suit S"),
        ("KH 3D", {"calls": True}, "play KH call"),
        ("3D", {}, "draw"),
        ("AS 2S 3H", {"pile": "2H", "penalty": 2}, "play 2S"),
        ("6H 6S 6D KH", {"same_rank": True}, "play 6H 6S 6D"),
        ("8H 8S 3D", {"same_rank": True}, "play 8H suit D"),
        ("8H 8S", {"same_rank": True}, "play 8H 8S"),
        ("KH 3H 4H 8H 9D", {"dump": "K"}, "play KH 3H 4H"),
        ("3H 4H 9H 10H 9D", {"run": "3"}, "play 3H 9H 10H"),
        ("KH 3H 2H", {"dump": "K", "power_finish": False}, "play KH 2H 3H"),
    ],
)
def test_normal_sheds_the_most_points_with_wilds_last(cards, options, move):
    assert normal(table(cards, "QS", **options)) == move


def test_normal_plays_the_card_that_it_drew():
    assert normal(after(table("KS", "3S", stock="6H"), "draw")) == "play 6H"


def test_random_picks_evenly_among_cards_and_then_suits():
    moves = tally("random", table("KH 5S 8C 9D", "3S", calls=True))
    expected = {"play KH call": 400, "play 5S call": 400} | {
        f"play 8C suit {suit} call": 100 for suit in "CDHS"
    }
    assert moves == pytest.approx(expected, rel=0.25)


def test_easy_forgets_a_call_now_and_then():
    moves = tally("easy", table("KH 9D", "3S", calls=True))
    assert moves == pytest.approx({"play KH call": 1020, "play KH": 180}, abs=50)


def test_easy_uses_the_options_for_several_cards():
    assert set(tally("easy", table("4H 4S 9D", "3S", same_rank=True))) == {"play 4H 4S"}
