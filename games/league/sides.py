"""The sides of an event's table. Without partners, each seat is a side of its own."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import Protocol, TypeVar

from games.league.models import EventSeat, EventTable


class Sided(Protocol):
    @property
    def side(self) -> int | None: ...


Seated = TypeVar("Seated", bound=Sided)


def by_side(seats: Iterable[Seated]) -> list[list[Seated]]:
    """In the order given, by each side's first seat."""
    sides = defaultdict(list)
    for index, seat in enumerate(seats):
        sides[(index,) if seat.side is None else seat.side].append(seat)
    return list(sides.values())


def round_the_table(seats: Iterable[Seated]) -> list[Seated]:
    """A full table in the order of play, with partners opposite."""
    return list(chain.from_iterable(zip(*by_side(seats), strict=True)))


def has_partners(table: EventTable) -> bool:
    return any(seat.side is not None for seat in table.seats.all())


def partner_name(seat: EventSeat, at_the_table: Iterable[EventSeat]) -> str:
    """Empty without partners."""
    if seat.side is None:
        return ""
    partners = (other for other in at_the_table if other.side == seat.side and other.pk != seat.pk)
    return next((other.entrant.player.name for other in partners), "a bot")


def name_partners(seats: Sequence[EventSeat]) -> list[str]:
    """`partner_name` for seats at any tables, in one query at most."""
    tables = {seat.table_id for seat in seats if seat.side is not None}
    at_table = defaultdict(list)
    for other in (
        EventSeat.objects.filter(table__in=tables).select_related("entrant__player") if tables else ()
    ):
        at_table[other.table_id].append(other)
    return [partner_name(seat, at_table[seat.table_id]) for seat in seats]


def line_up(table: EventTable, shown: Callable[[str], str]) -> str:
    """Such as "Ann and Ben v Cat and a bot", or "Ann, Ben, Cat". Each name goes through `shown`."""
    sides = [[shown(seat.entrant.player.name) for seat in side] for side in by_side(table.seats.all())]
    if not has_partners(table):
        return ", ".join(name for (name,) in sides)
    named = [" and ".join([*side, "a bot"][:2]) for side in sides]
    return " v ".join([*named, "two bots"][:2])
