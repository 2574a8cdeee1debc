"""Giving a room's free seats to bots."""

from collections.abc import Iterable, Sequence

from games.bots import bot_name
from games.models import Room, Seat
from games.refusals import Refused
from games.rooms.dealing.sides import side_for_a_bot


def new_bot(room: Room, seats: Sequence[Seat], level: str) -> Seat:
    """The seat, not yet saved, of a bot that joins these."""
    side = side_for_a_bot(seats) if room.rules.partners else None
    return Seat(room=room, bot_level=level, bot_name=free_bot_name(seats, level), side=side)


def bots_to_fill(room: Room, seats: Sequence[Seat], level: str | None = None) -> list[Seat]:
    """Unsaved bots for the seats that these leave free. With no level, they take the last bot's."""
    level = level or next((seat.bot_level for seat in reversed(seats) if seat.bot_level), "normal")
    bots: list[Seat] = []
    while len(seats) + len(bots) < room.size:
        bots.append(new_bot(room, [*seats, *bots], level))
    return bots


def free_bot_name(seats: Iterable[Seat], level: str) -> str:
    try:
        return bot_name(level, [seat.name for seat in seats])
    except LookupError as error:
        raise Refused(f"Every name for {level} bots is taken.") from error
