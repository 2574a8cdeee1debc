"""What a partners' waiting room shows of its sides."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from games.models import Room, Seat
from games.models.room import Side
from games.rooms.dealing.bots import bots_to_fill
from games.rooms.dealing.sides import PER_SIDE, is_full, on_side


class ShownSide(NamedTuple):
    side: Side
    places: list[Seat | None]
    full: bool


def sides_context(room: Room, seats: Sequence[Seat], left_out: Sequence[Seat]) -> dict[str, Any]:
    staying = [seat for seat in seats if seat not in left_out]
    filling = bots_to_fill(room, staying)
    bots = [seat for seat in (*staying, *filling) if seat.bot_level]
    return {
        "sides": [_shown(seats, side) for side in Side],
        "sideless": on_side(seats, None),
        "filling": len(filling),
        "against_bots": len(bots) == PER_SIDE and any(on_side(bots, side) == bots for side in Side),
    }


def _shown(seats: Sequence[Seat], side: Side) -> ShownSide:
    places: list[Seat | None] = [*on_side(seats, side), *[None] * PER_SIDE]
    return ShownSide(side, places[:PER_SIDE], is_full(seats, side))
