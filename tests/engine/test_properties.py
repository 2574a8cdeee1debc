"""What holds in every match, tried under random options with random legal moves."""

import json
from collections import Counter
from contextlib import suppress
from itertools import chain, pairwise
from random import Random

import pytest

from games.engine import DRAW, PASS, IllegalMove, Power, apply, parse_move, play, view_of
from games.engine.cards import RANK
from games.engine.deal import cards_in_play
from games.engine.record import read_record
from games.engine.rules import MOVE_LIMIT
from tests.support.positions import any_match, on_turn, swap_hidden


@pytest.fixture(scope="module")
def matches():
    return [list(any_match(Random(seed))) for seed in range(50)]


@pytest.fixture(scope="module")
def states(matches):
    return [state for match in matches for _, state in match]


def allowed(state, move):
    with suppress(IllegalMove):
        return bool(apply(state, move))
    return False


def test_every_card_exists_once(states):
    for state in states:
        cards = Counter(chain(*state.hands, state.stock, state.discards))
        assert cards == Counter(cards_in_play(state.rules, len(state.hands)))


def test_some_move_is_always_legal_and_the_view_says_which(states):
    for state in states[::3]:
        if not state.over:
            view = on_turn(state)
            alone = [play(card, suit="H" if RANK[card] == view.rules.wild else None) for card in view.hand]
            assert {move.cards[0] for move in alone if allowed(state, move)} == set(view.playable)
            assert (allowed(state, DRAW), allowed(state, PASS)) == (view.can_draw, view.can_pass)
            assert view.playable or view.can_draw


def test_every_match_ends(matches):
    for match in matches:
        assert match[-1][1].over
        # Rounds are bounded and each adds to a score, so no match can go on for ever.
        for (_, before), (_, state) in pairwise(match):
            if state.round > before.round or state.over:
                assert sum(state.scores) > sum(before.scores)
            else:
                assert before.moves + 1 == state.moves < MOVE_LIMIT


def test_a_replay_equals_the_live_state(matches):
    for match in matches:
        moves, live = zip(*match, strict=True)
        record = {
            "format": 2,
            "rules": live[0].rules.options(),
            "players": ["Player"] * len(live[0].hands),
            "seed": live[0].seed,
            "moves": [str(move) for move in moves[1:]],
        }
        assert tuple(read_record(json.dumps(record).encode()).states()) == live


def test_a_move_reads_back_from_its_notation(matches):
    for move, _ in chain.from_iterable(match[1:] for match in matches):
        assert parse_move(str(move)) == move


def test_a_view_does_not_change_when_cards_hidden_from_it_are_swapped(states):
    rng = Random(1)
    for state in states[::3]:
        seat = rng.choice([None, *range(len(state.hands))])
        assert view_of(swap_hidden(state, seat, rng), seat) == view_of(state, seat)


def test_a_state_is_immutable_throughout(states):
    # Only a value with nothing mutable inside it can be hashed.
    assert len({hash(state) for state in states[::20]}) == len(states[::20])


def test_only_a_card_that_says_so_gives_its_player_the_next_turn(matches):
    for match in matches:
        for (_, before), (move, state) in pairwise(match):
            if state.moves and not state.over and state.turn == before.turn:
                rules, players = state.rules, len(state.hands)
                power = rules.power[move.cards[-1]] if move.cards else None
                assert (
                    (move == DRAW and rules.play_drawn and state.drawn)
                    or power is Power.AGAIN
                    or (power is Power.REVERSE and rules.reverse_again and players == 2)
                    or (power is Power.SKIP and len(move.cards) >= players - 1)
                )


def test_a_penalty_is_always_raised_cancelled_or_drawn(matches):
    for match in matches:
        for (_, before), (move, state) in pairwise(match):
            if before.penalty and state.moves and not state.over:
                raised = move.cards and state.rules.power[move.cards[-1]] in (Power.TAKE, Power.JOKER)
                assert state.penalty > before.penalty if raised else state.penalty == 0
