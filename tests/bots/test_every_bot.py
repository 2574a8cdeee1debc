"""What holds for every bot, under random options."""

from collections import Counter
from random import Random

import pytest

from games.bots import BOT_NAMES, BOTS, LEVELS, RUNGS, bot_name, choose
from games.engine import apply
from games.engine.events import MissedCall
from games.engine.rules import PLAYERS
from tests.support.positions import any_deal, any_positions, on_turn, swap_hidden


@pytest.fixture(scope="module")
def states():
    return [state for seed in range(60) for state in any_positions(seed, 90)[::5]]


@pytest.mark.parametrize("level", [*LEVELS, "random", "raggie"])
def test_every_move_is_legal_and_only_easy_forgets_a_call(level, states):
    rng, happened = Random(1), Counter()
    for state in states:
        happened.update(map(type, apply(state, choose(level, on_turn(state), rng))[1]))
    assert (happened[MissedCall] > 0) == (BOTS[level] is BOTS["easy"])


@pytest.mark.parametrize("level", [*LEVELS, "random", "raggie"])
def test_swapping_the_hidden_cards_does_not_change_the_move(level, states):
    rng = Random(1)
    for state in states[::3]:
        swapped = swap_hidden(state, state.turn, rng)._replace(drawn=state.drawn)
        assert choose(level, on_turn(swapped), Random(2)) == choose(level, on_turn(state), Random(2))


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_normal_and_hard_depend_neither_on_chance_nor_on_the_order_of_the_hand(level, states):
    for state in states[::3]:
        view = on_turn(state)
        assert choose(level, view, Random(1)) == choose(level, view._replace(hand=view.hand[::-1]), Random(2))


@pytest.mark.parametrize("level", LEVELS)
def test_a_table_of_bots_finishes_its_rounds_by_going_out(level):
    rng = Random(4)
    for _ in range(6):
        state = any_deal(rng)
        while state.round == 1 and not state.over:
            before, (state, _) = state, apply(state, choose(level, on_turn(state), rng))
        assert before.moves < 500


def test_a_full_table_of_any_level_has_short_names_of_its_own():
    names = []
    for level in LEVELS:
        for _ in range(PLAYERS[-1]):
            names.append(bot_name(level, names))
    assert sorted(names + [rung.name for rung in RUNGS]) == sorted(BOT_NAMES)
    assert max(map(len, BOT_NAMES)) <= 10


def test_a_name_is_taken_in_any_letter_case():
    first = bot_name("hard", [])
    assert bot_name("hard", [first.upper()]) != first
