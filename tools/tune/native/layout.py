"""The C copy's structures, and putting the engine's values into them."""

from collections.abc import Sequence
from ctypes import Structure, c_float, c_int, c_int8, c_uint8
from enum import IntEnum
from functools import lru_cache

import numpy as np

from games import engine
from games.engine import Power, Rules
from games.engine.cards import RANK, RANKS, SUIT, SUITS
from games.engine.deal import cards_in_play
from games.engine.rules import OPTION_VALUES, PLAYERS

CARDS = sorted(RANK)
MOST_CARDS, MOST_SEATS, LONGEST_PLAY, NONE = 128, PLAYERS[-1], 32, -1
ACTIONS = ("play", "draw", "pass")

RESULT = np.dtype([("winner", np.intc), ("moves", np.intc)])
FORECAST = np.dtype([("log_odds", np.float32), ("round", np.intc), ("seat", np.intc)])

_OPTIONS = """deck hand_size wild_on_wild take_amount doubles ace_block same_rank several_cards draw_limit
    must_play call_from power_finish joker_amount joker_stacking wild_block play_drawn
    reverse_again partners by_points end_at players card_count"""


class Style(IntEnum):
    """Who plays a seat. sparring.c describes them."""

    LEARNER = 0
    GREEDY = 1
    AT_RANDOM = 2
    THRIFTY = 3
    HOARDER = 4
    MISER = 5


class Table(Structure):
    _fields_ = [
        *[(name, c_int) for name in _OPTIONS.split()],
        *[(name, c_int * len(CARDS)) for name in ("rank", "suit", "power", "points")],
        ("cards", c_int * MOST_CARDS),
        ("styles", c_int * MOST_SEATS),
        ("stalling_cost", c_float),
    ]


class Move(Structure):
    _fields_ = [("action", c_int8), ("suit", c_int8), ("count", c_int8), ("cards", c_uint8 * LONGEST_PLAY)]


def table_of(rules: Rules, styles: Sequence[Style], stalling_cost: float = 0) -> Table:
    table = Table.from_buffer_copy(_empty_table(rules, len(styles)))
    table.styles, table.stalling_cost = tuple(styles), stalling_cost
    return table


def move_of(move: engine.Move) -> Move:
    cards = tuple(map(CARDS.index, move.cards))
    return Move(ACTIONS.index(move.action), place(SUITS, move.suit), len(cards), cards)


def place(among: Sequence[object], value: object) -> int:
    return among.index(value) if value else NONE


@lru_cache(maxsize=1024)
def _empty_table(rules: Rules, players: int) -> Table:
    cards = cards_in_play(rules, players)
    if len(cards) > MOST_CARDS:
        raise ValueError(f"The C copy holds {MOST_CARDS} cards, and this table needs {len(cards)}.")
    worked_out = {
        "doubles": rules.stacking == "double",
        "ace_block": OPTION_VALUES["ace_block"].index(rules.ace_block),
        "joker_stacking": OPTION_VALUES["joker_stacking"].index(rules.joker_stacking),
        "draw_limit": rules.draw_limit or 0,
        "call_from": rules.call_from if rules.calls else 0,
        "by_points": rules.end_by == "points",
        "players": players,
        "card_count": len(cards),
    }
    return Table(
        *[worked_out[name] if name in worked_out else getattr(rules, name) for name in _OPTIONS.split()],
        rank=tuple(place(RANKS, RANK[card]) for card in CARDS),
        suit=tuple(place(SUITS, SUIT[card]) for card in CARDS),
        power=tuple(place(list(Power), rules.power[card]) + 1 for card in CARDS),
        points=tuple(rules.points[card] for card in CARDS),
        cards=tuple(map(CARDS.index, cards)),
    )
