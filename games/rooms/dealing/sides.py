"""Who sits with whom in a partners' room. A side never has more than two, so the rest always fit."""

import secrets
from collections.abc import Sequence

from games.models import Seat
from games.models.room import Side

PER_SIDE = 2


def on_side(seats: Sequence[Seat], side: int | None) -> list[Seat]:
    return [seat for seat in seats if seat.side == side]


def free_places(seats: Sequence[Seat]) -> list[Side]:
    """A side for each place that none of these has, alternating as at the table."""
    return [side for place in range(PER_SIDE) for side in Side if len(on_side(seats, side)) <= place]


def side_for_a_bot(seats: Sequence[Seat]) -> Side:
    """Bots keep together, which leaves the other side for two friends."""

    def people_less_bots(side: Side) -> tuple[int, int]:
        return sum(1 if seat.player_id else -1 for seat in on_side(seats, side)), -side

    return min(free_places(seats), key=people_less_bots)


def draw_sides(seats: Sequence[Seat], *, in_order: bool = False) -> None:
    """Give those who have no side a free place, at random unless `in_order`, and save it."""
    places, undecided = free_places(seats), on_side(seats, None)
    if not in_order:
        secrets.SystemRandom().shuffle(places)
    for seat, side in zip(undecided, places, strict=False):
        seat.side = side
    Seat.objects.bulk_update(undecided, ["side"])


def round_the_table(seats: Sequence[Seat]) -> list[Seat]:
    """Four seats with sides, reordered so that the first stays first and partners sit opposite."""
    ours = on_side(seats, seats[0].side)
    theirs = [seat for seat in seats if seat not in ours]
    return [seat for pair in zip(ours, theirs, strict=True) for seat in pair]
