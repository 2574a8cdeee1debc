"""The running score of a room, over all its matches. Partners' matches and the rest are counted apart."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from games.engine.sides import side_of
from games.models import Participant, Room, Seat
from games.models.match import ParticipantQuerySet
from games.models.room import Side
from games.rooms.dealing.sides import PER_SIDE, on_side

# A person's id, or a bot's name.
Identity = tuple[int | None, str]


class Wins(NamedTuple):
    seats: list[Seat]  # one, or a side
    wins: int

    @property
    def has_person(self) -> bool:
        return any(seat.player_id for seat in self.seats)


def tally(room: Room, seats: Sequence[Seat]) -> list[Wins]:
    """The wins in this room of each seat or side, most first. A shared first place is a win for each."""
    rows = _by_side(room, seats) if room.rules.partners else _by_seat(room, seats)
    return sorted(rows, key=lambda row: -row.wins)


def _by_seat(room: Room, seats: Sequence[Seat]) -> list[Wins]:
    firsts = _firsts(room).filter(absent=False).without_partners()
    wins = Counter[Identity](firsts.values_list("player", "bot_name"))
    return [Wins([seat], wins[_identity(seat)]) for seat in seats]


def _by_side(room: Room, seats: Sequence[Seat]) -> list[Wins]:
    """A win belongs to the two who won it together, so a new pair starts from nothing."""
    firsts = _firsts(room).filter(match__options__partners=True)
    winners: dict[tuple[int, int], set[Identity]] = defaultdict(set)
    for match, number, player, bot in firsts.values_list("match", "seat", "player", "bot_name"):
        winners[match, side_of(room.rules, number)[0]].add((player, bot))
    wins = Counter(map(frozenset, winners.values()))
    pairs = [pair for side in Side if len(pair := on_side(seats, side)) == PER_SIDE]
    return [Wins(pair, wins[frozenset(map(_identity, pair))]) for pair in pairs]


def _firsts(room: Room) -> ParticipantQuerySet:
    return Participant.objects.counting().filter(match__room=room, place=1, left=False).order_by()


def _identity(seat: Seat) -> Identity:
    return seat.player_id, seat.bot_name
