"""Bots play for their side. The bot is in seat 0, and its partner in seat 2."""

from dataclasses import replace
from random import Random

import pytest

from games.bots import BOTS, choose
from games.bots.arena import Side, contest
from games.bots.playouts import play_on
from games.engine import CLASSIC, DURBAN, start
from games.engine.cards import SUIT
from games.engine.events import MissedCall
from tests.support.positions import after, any_rules, full_table, on_turn, swap_hidden

both = pytest.mark.parametrize("level", ["normal", "hard"])


def move(level, *hands, moves=(), **options):
    return choose(level, on_turn(after(full_table(*hands, partners=True, **options), *moves)), Random())


@both
def test_it_does_not_skip_its_partner(level):
    hands = "JH JS 4D 6D 9C", "3S 4S 6S 9S 10S", "3H", "3D 9D 10D QD KD"
    assert move("greedy", *hands, same_rank=True).cards == ("JH", "JS")
    assert move(level, *hands, same_rank=True).cards == ("JH",)


@both
def test_it_skips_an_opponent_to_give_the_turn_to_a_partner_with_one_card(level):
    hands = "10H JH 4D 6D 9C", "3S 4S 6S", "3H", "3D 9D 10D QD KD"
    assert move("greedy", *hands).cards == ("10H",)
    assert move(level, *hands).cards == ("JH",)


@both
def test_it_does_not_reverse_into_an_opponent_with_one_card(level):
    hands = "7H 3H 4D 6D 9C", "3S 4S 6S 9S 10S", "3D 9D 10D QD", "KH"
    assert move("greedy", *hands).cards == ("7H",)
    assert move(level, *hands).cards == ("3H",)


@both
def test_it_does_not_raise_a_penalty_that_could_be_passed_on_to_a_partner_with_one_card(level):
    hands = "2S AS 4D 6D 9C", "3S 4S 6S 9S 10S QS KS 3C 4C 6C 10C QC", "3H", "3D 9D 10D QD KD"
    assert move("greedy", *hands, pile="2H", penalty=2).cards == ("2S",)
    assert move(level, *hands, pile="2H", penalty=2).cards != ("2S",)


@both
def test_it_holds_up_an_opponent_with_one_card(level):
    assert move(level, "KH 2H 4D 6D 9C", "3H", "3S 4S 6S", "3D 9D 10D QD KD").cards == ("2H",)


@both
@pytest.mark.parametrize("rules", [DURBAN, CLASSIC], ids=["durban", "classic"])
def test_it_names_the_suit_of_a_partner_with_one_card(level, rules):
    hands = "3H 8C 4D 6D 9C 10C", "4H 3C 4C 6C QC", "8H 3S", "8D 3D 9D 10D QD"
    moves = ["play 3H", "play 4H", "play 8H suit S", "play 8D suit H"]
    assert move("greedy", *hands, moves=moves, rules=rules).suit == "C"
    assert move(level, *hands, moves=moves, rules=rules).suit == "S"


@both
def test_it_leaves_a_suit_that_a_partner_who_is_nearly_out_has_drawn_on(level):
    hands = "3H KH 6S 4D 9D", "4H 3D 4C 6C QC", "3S", "6H 5D 7D 10D QD"
    moves = ["play 3H", "play 4H", "draw", "play 6H"]
    assert SUIT[move("greedy", *hands, moves=moves).cards[0]] == "H"
    assert move(level, *hands, moves=moves).cards == ("6S",)


@both
def test_under_any_rules_its_moves_are_legal_and_blind_to_its_partners_hand(level):
    rng = Random(1)
    for _ in range(4):
        state = start(replace(any_rules(rng), partners=True), 4, rng.randbytes(32).hex())
        for step, _ in zip(play_on(state, [BOTS[level]] * 4, rng), range(30), strict=False):
            assert MissedCall not in map(type, step.happened)
            swapped = swap_hidden(step.before, step.seat, rng)._replace(drawn=step.before.drawn)
            assert choose(level, on_turn(swapped), rng) == step.move


def test_two_hard_partners_beat_two_greedy_ones():
    side = Side(BOTS["hard"])
    list(contest(side, Side(BOTS["greedy"]), replace(DURBAN, partners=True), seats=4, matches=60, seed=1))
    assert side.wins > 60 * 0.6
