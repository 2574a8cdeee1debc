"""R2 to R4, R24 and R25."""

from dataclasses import replace
from hashlib import sha256

import pytest

from games.engine import CLASSIC, DURBAN, seed_hash, start
from games.engine.cards import pack
from games.engine.deal import cards_in_play, deal
from games.engine.shuffle import shuffled
from tests.support.positions import SEED, after, table

TINY = replace(DURBAN, hand_size=3)


@pytest.fixture
def stack(monkeypatch):
    """`stack("2C 3C …", …)` fixes what each shuffle of a deal gives."""

    def fix(*decks):
        monkeypatch.setattr("games.engine.deal.shuffled", lambda _, seed, round, k: tuple(decks[k].split()))

    return fix


@pytest.mark.parametrize(
    ("rules", "players", "cards"),
    [
        (DURBAN, 6, 54),
        (DURBAN, 7, 108),
        (CLASSIC, 9, 52),
        (CLASSIC, 10, 104),
        (replace(CLASSIC, packs=2), 2, 104),
        (replace(CLASSIC, deck=32, hand_size=12), 12, 160),
    ],
)
def test_r2_packs_are_added_until_six_cards_remain(rules, players, cards):
    assert len(cards_in_play(rules, players)) == cards


def test_r3_cards_go_out_one_at_a_time_from_the_seat_that_plays_first(stack):
    stack("2C 3C 4C 5C 6C 7C 9D 10D")
    first, second = (deal(TINY, SEED, round, (0, 0)) for round in (1, 2))
    assert (first.turn, first.hands) == (0, (("2C", "4C", "6C"), ("3C", "5C", "7C")))
    assert (second.turn, second.hands) == (1, (("3C", "5C", "7C"), ("2C", "4C", "6C")))


def test_r3_the_first_seat_comes_round_again():
    assert [deal(DURBAN, SEED, round, (0, 0, 0)).turn for round in (1, 2, 3, 4)] == [0, 1, 2, 0]


def test_r3_a_new_round_is_clockwise_with_no_penalty_or_named_suit():
    state = table("2H", "3S", "4S", pile="2D", penalty=2, end_at=2)._replace(direction=-1)
    state = after(state, "play 2H")
    assert (state.round, state.direction, state.penalty, state.suit) == (2, 1, 0, state.top[-1])


def test_r4_power_cards_above_the_starter_are_buried_in_the_middle(stack):
    stack("2C 3C 4C 5C 6C 7C  8D JK  9D  3H 4H 5H 6H 9H")
    state = start(TINY, 2, SEED)
    assert (state.discards, state.suit) == (("9D",), "D")
    assert " ".join(state.stock) == "3H 4H 8D JK 5H 6H 9H"


def test_r4_a_stock_of_power_cards_is_dealt_again(stack):
    stack("2C 3C 4C 5C 6C 7C  8D JK", "8D JK 2C 3C 4C 5C  6C 7C")
    state = start(TINY, 2, SEED)
    assert (state.top, state.hands[0], state.shuffles) == ("6C", ("8D", "2C", "4C"), 2)


def test_r24_the_promise_is_the_sha256_of_the_seeds_text():
    assert seed_hash("0" * 64) == "60e05bd1b195af2f94112fa7197a5c88289058840ce7c6df9693756bc6250f55"


def test_r24_a_state_does_not_print_its_seed():
    assert SEED not in repr(start(DURBAN, 2, SEED))


def test_r25_cards_are_sorted_by_the_hash_of_seed_round_shuffle_and_index():
    cards = pack(52, False)
    keys = {card: sha256(f"{SEED}:3:2:{index}".encode()).hexdigest() for index, card in enumerate(cards)}
    assert list(shuffled(cards, SEED, 3, 2)) == sorted(cards, key=keys.get)


def test_r25_packs_are_shuffled_from_a_fixed_order():
    cards = cards_in_play(replace(DURBAN, packs=2), 2)
    assert [cards[at] for at in (0, 12, 13, 26, 51, 52, 53, 54)] == [
        "2C",
        "AC",
        "2D",
        "2H",
        "AS",
        "JK",
        "JK",
        "2C",
    ]


def test_r25_shuffling_one_card_counts_and_finding_none_does_not():
    assert after(table("KS", "QS", pile="4D 5H", stock=""), "draw").shuffles == 2
    assert after(table("KS", "QS", pile="5H", stock=""), "draw").shuffles == 1
