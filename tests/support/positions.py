"""Tiny hand-built positions, and whole matches under random rules."""

from contextlib import contextmanager
from dataclasses import replace
from itertools import chain, islice
from random import Random

import pytest

from games.engine import (
    DRAW,
    DURBAN,
    PASS,
    BadRules,
    IllegalMove,
    Rules,
    State,
    apply,
    parse_move,
    play,
    start,
    view_of,
)
from games.engine.cards import RANK, RANKS, SUIT, SUITS, without
from games.engine.deal import cards_in_play
from games.engine.events import Dealt
from games.engine.rules import OPTION_VALUES, RANK_OPTIONS
from games.text.refusals import explain

SEED = "0123456789abcdef" * 4


def table(*hands, pile="5H", stock="3C 4C 6C 9C 10C QC", suit=None, penalty=0, rules=DURBAN, **options):
    """Seat 0 to move. Calls are off unless asked for, since these hands are so short."""
    discards = tuple(pile.split())
    return State(
        rules=replace(rules, **{"calls": False, **options}),
        seed=SEED,
        round=1,
        scores=(0,) * len(hands),
        hands=tuple(tuple(hand.split()) for hand in hands),
        stock=tuple(stock.split()),
        discards=discards,
        suit=suit or SUIT[discards[-1]],
        turn=0,
        penalty=penalty,
        shuffles=1,
        history=(Dealt(1, discards[-1]),),
    )


def full_table(*hands, **options):
    """With the rest of the pack in the stock, and the other seats dealt what they hold here."""
    state = table(*hands, hand_size=max(3, len(hands[1].split())), **options)
    rest = without(cards_in_play(state.rules, len(hands)), chain(*state.hands, state.discards))
    return state._replace(stock=rest)


def after(state, *moves):
    for move in moves:
        state, _ = apply(state, parse_move(move))
    return state


def refusal(state, move):
    """Why the move is refused. It is a failure if it is not."""
    try:
        after(state, move)
    except IllegalMove as error:
        return explain(error)
    raise AssertionError(f"{move} was allowed")


@contextmanager
def refused(kind, words):
    """Like pytest.raises, for the sentence that a player would read."""
    with pytest.raises(kind) as raised:
        yield raised
    assert words in explain(raised.value)


def on_turn(state):
    return view_of(state, state.turn)


def playable(state):
    return set(on_turn(state).playable)


def hand(state, seat):
    return " ".join(state.hands[seat])


def any_rules(rng):
    while True:
        options = {option: rng.choice(values) for option, values in OPTION_VALUES.items()}
        options["end_at"] = rng.randint(10, 60) if options["end_by"] == "points" else rng.randint(1, 2)
        options |= {power: None for power in RANK_OPTIONS if power != "wild" and rng.random() < 0.3}
        try:
            return Rules(**options)
        except BadRules:
            continue


def any_deal(rng):
    return start(any_rules(rng), rng.choice([2, 2, 3, 4, rng.randint(5, 12)]), rng.randbytes(32).hex())


def any_move(state, rng):
    """A legal move of any kind, found by trial, so that it owes nothing to the bots."""
    view = on_turn(state)
    while True:
        if not view.playable or rng.random() < 0.1:
            move = PASS if view.drawn else DRAW
        else:
            lead = rng.choice(view.playable)
            trait = rng.choice([RANK, SUIT])
            alike = [card for card in without(view.hand, [lead]) if trait[card] == trait[lead]]
            alike.sort(key=lambda card: ("", *RANKS).index(RANK[card]))
            cards = (lead, *alike[: rng.randint(0, 3)])
            suit = rng.choice(SUITS) if RANK[cards[-1]] == view.rules.wild else None
            move = play(*cards, suit=suit, call=rng.random() < 0.9)
        try:
            return move, apply(state, move)[0]
        except IllegalMove:
            # Only a hand with nothing to play has no other move to try.
            assert view.playable, "no move is legal"


def any_match(rng):
    """Each position of a whole match, with the move that led to it."""
    move, state = None, any_deal(rng)
    yield move, state
    while not state.over:
        move, state = any_move(state, rng)
        yield move, state


def any_positions(seed, count):
    """The first positions of a match, with someone to move."""
    return [state for _, state in islice(any_match(Random(seed)), count) if not state.over]


def swap_hidden(state, seat, rng):
    """The same table as that seat sees it, with another seed and every hidden card dealt again."""
    hidden = [card for other, cards in enumerate(state.hands) if other != seat for card in cards]
    hidden += state.stock
    rng.shuffle(hidden)
    cards = iter(hidden)
    hands = tuple(
        own if other == seat else tuple(islice(cards, len(own))) for other, own in enumerate(state.hands)
    )
    drawn = state.drawn and hands[state.turn][-1]
    return state._replace(hands=hands, stock=tuple(cards), drawn=drawn, seed=rng.randbytes(32).hex())
