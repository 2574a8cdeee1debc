"""Who sits with whom in a partners' room. A side never has more than two, so the rest always fit."""

import hashlib
import secrets
from collections.abc import Sequence

from games.models import Seat
from games.models.room import Side
from games.refusals import Refused
from games.text.words import all_of

PER_SIDE = 2


def on_side(seats: Sequence[Seat], side: int | None) -> list[Seat]:
    return [seat for seat in seats if seat.side == side]


def free_places(seats: Sequence[Seat]) -> list[Side]:
    """A side for each place that none of these has, alternating as at the table."""
    return [side for place in range(PER_SIDE) for side in Side if len(on_side(seats, side)) <= place]


def is_full(seats: Sequence[Seat], side: Side) -> bool:
    """Only people fill a side, since a bot makes way."""
    return sum(seat.player_id is not None for seat in on_side(seats, side)) == PER_SIDE


def only_side_left(seats: Sequence[Seat]) -> Side | None:
    """The side that a newcomer would have to be on, if there is no choice."""
    sides = set(free_places(seats))
    return sides.pop() if len(sides) == 1 else None


def take_side(seat: Seat, side: Side | None) -> None:
    """Move a person of a locked room. A bot that is in the way crosses to the other side."""
    others = list(seat.room.seats.exclude(pk=seat.pk).select_related("player"))
    if side and side not in free_places(others):
        there = on_side(others, side)
        if is_full(others, side):
            raise Refused(f"{side.label} is full: {all_of(taken.name for taken in there)} are on it.")
        bot = next(taken for taken in reversed(there) if taken.player_id is None)
        bot.side = only_side_left(others)
        bot.save(update_fields=["side"])
    seat.side = side
    seat.save(update_fields=["side"])


def sides_fingerprint(seats: Sequence[Seat]) -> str:
    """Of who is seated, and on which side. The owner's forms send it back."""
    return hashlib.sha256(repr([(seat.pk, seat.side) for seat in seats]).encode()).hexdigest()[:12]


def check_sides_seen(seats: Sequence[Seat], sides_seen: str | None) -> None:
    if sides_seen not in (None, sides_fingerprint(seats)):
        raise Refused("The seats have just changed. Look them over, then try again.")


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
