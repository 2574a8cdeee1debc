"""The tuner's C copy is held to the engine and to the bots, move by move."""

from collections import Counter
from ctypes import CFUNCTYPE, POINTER, Structure, byref, c_float, c_int, c_uint8, c_void_p
from dataclasses import replace
from itertools import islice
from random import Random

import numpy as np
import pytest

from games.bots.hard import observe
from games.bots.hard.choices import MOST_CHOICES, PATIENCE, choices, playing_moves, waiting_moves
from games.bots.hard.network import WEIGHTS, share
from games.bots.playouts import play_on
from games.bots.simple import greedy
from games.coach.decision import Decision
from games.engine import CLASSIC, DURBAN, STYLES, start, view_of
from games.engine.cards import SUITS
from games.engine.events import Reshuffled, RoundEnded
from games.engine.shuffle import shuffled
from tools.tune.learner import Learner
from tools.tune.native.layout import CARDS, MOST_SEATS, Move, Style, move_of, place, table_of
from tools.tune.tables import random_rules

Shuffle = CFUNCTYPE(None, c_void_p, POINTER(c_uint8), c_int)
POSITION = ("round", "turn", "direction", "top", "suit", "penalty", "drawn", "stock", "events")


class Copy:
    """A match in the C copy, with the engine's shuffle."""

    def __init__(self, native, state):
        class Snapshot(Structure):
            _fields_ = [
                *[(name, c_int) for name in ("over", *POSITION, "judged", "choice_count")],
                ("scores", c_int * MOST_SEATS),
                ("held", c_int * len(CARDS) * MOST_SEATS),
                ("inputs", c_float * native.input_count() * MOST_CHOICES),
                ("outputs", c_float * native.OUTPUTS * MOST_CHOICES),
                ("first_moves", Move * MOST_CHOICES),
                ("greedy", Move),
            ]

        self.library, self.seen, self.seed = native.library(), Snapshot(), state.seed
        self.round, self.shuffles, self.shuffle = 1, 0, Shuffle(self._shuffle)
        self.table = table_of(state.rules, [Style.LEARNER] * len(state.hands))
        self.library.probe_start.restype = c_void_p
        self.sitting = c_void_p(self.library.probe_start(byref(self.table), self.shuffle))

    def move(self, step):
        if step.after.round > self.round:
            self.round, self.shuffles = step.after.round, 0
        self.library.probe_move(self.sitting, byref(move_of(step.move)))

    def look(self, network):
        self.library.probe_look(self.sitting, network.ctypes, byref(self.seen))
        return self.seen

    def _shuffle(self, _, cards, count):
        for at, card in enumerate(shuffled(cards[:count], self.seed, self.round, self.shuffles)):
            cards[at] = card
        self.shuffles += 1


@pytest.fixture(scope="module")
def network():
    learner = Learner((1, 1), np.random.default_rng(1))
    learner.load(WEIGHTS)
    return learner.network()


def plain(move):
    return move.action, move.suit, move.cards[: move.count]


def assert_same_position(seen, state):
    assert (seen.over, tuple(seen.scores[: len(state.hands)])) == (state.over, state.scores)
    held = [[CARDS[card] for card in np.repeat(range(len(CARDS)), hand)] for hand in seen.held]
    assert held[: len(state.hands)] == [sorted(hand) for hand in state.hands]
    if not state.over:
        top, suit, drawn = place(CARDS, state.top), place(SUITS, state.suit), place(CARDS, state.drawn)
        assert [getattr(seen, name) for name in POSITION] == [
            *(state.round, state.turn, state.direction, top, suit, state.penalty, drawn),
            *(len(state.stock), len(state.history)),
        ]


def assert_same_thinking(seen, view):
    found, observer = choices(view), observe(view)
    assert plain(seen.greedy) == plain(move_of(greedy(view)))
    assert seen.judged != Decision(observer).forced
    first_moves = seen.first_moves[: seen.choice_count]
    assert list(map(plain, first_moves)) == [plain(move_of(choice.moves[0])) for choice in found]
    if found[0].hand:
        inputs = np.array([observer.outlook(choice).numbers() for choice in found])
        assert not np.argwhere(abs(np.array(seen.inputs)[: len(found)] - inputs) > 1e-5).tolist()
        shares = 1 / (1 + np.exp(-np.array(seen.outputs[0])))
        assert list(map(share, observer.estimate(found[0]))) == pytest.approx(shares, abs=0.02)


def follow(native, network, rules, seats, rng, moves, waits=0.1):
    """Plays both at random, and counts the kinds of event that came up."""

    def anyhow(view, rng):
        playing, waiting = playing_moves(view), waiting_moves(view)
        return rng.choice(waiting if waiting and (not playing or rng.random() < waits) else playing)

    state, happened = start(rules, seats, rng.randbytes(32).hex()), Counter()
    copy = Copy(native, state)
    seen = copy.look(network)
    for step in islice(play_on(state, [anyhow] * seats, rng), moves):
        assert_same_thinking(seen, view_of(step.before, step.seat))
        copy.move(step)
        assert_same_position(seen := copy.look(network), step.after)
        happened.update(map(type, step.happened))
    copy.library.probe_end(copy.sitting)
    return happened


@pytest.mark.parametrize("game", STYLES)
def test_it_plays_and_thinks_alike_in_each_game(native, network, game):
    rules, happened = replace(STYLES[game], end_by="points", end_at=100), Counter()
    for seats, partners in [(2, False), (3, False), (4, True)]:
        happened += follow(native, network, replace(rules, partners=partners), seats, Random(seats), 90)
    assert happened[RoundEnded]


@pytest.mark.parametrize("seeds", [range(12), pytest.param(range(12, 50), marks=pytest.mark.long)])
def test_it_plays_and_thinks_alike_under_house_rules(native, network, seeds):
    happened = Counter()
    for rng in map(Random, seeds):
        seats = rng.choice([2, 2, 3, 4, 4, 5, 6, 8])
        rules = replace(random_rules(rng), partners=seats == 4 and rng.random() < 0.7)
        happened += follow(native, network, rules, seats, rng, 60)
    assert happened[RoundEnded]
    assert happened[Reshuffled]


def test_it_plays_and_thinks_alike_when_the_cards_and_the_patience_run_out(native, network):
    happened = follow(native, network, DURBAN, 5, Random(1), PATIENCE + 20, waits=0.6)
    assert happened[Reshuffled]
    assert not happened[RoundEnded]


def test_a_table_with_too_many_cards_is_refused():
    with pytest.raises(ValueError, match="holds 128 cards, and this table needs 156"):
        table_of(replace(CLASSIC, hand_size=12), [Style.LEARNER] * 12)
