"""Who plays with whom (R34). Without partners, each seat is a side of its own."""

from collections.abc import Sequence
from typing import TypeVar

from games.engine.rules import Rules

Item = TypeVar("Item")

PARTNERS_SEATS = 4


def partner_of(rules: Rules, seat: int) -> int | None:
    return (seat + 2) % PARTNERS_SEATS if rules.partners else None


def side_of(rules: Rules, seat: int) -> tuple[int, ...]:
    """The seats that win or lose with this one, itself included, in seat order."""
    return (seat % 2, seat % 2 + 2) if rules.partners else (seat,)


def sides(rules: Rules, players: int) -> list[tuple[int, ...]]:
    return list(dict.fromkeys(side_of(rules, seat) for seat in range(players)))


def by_side(rules: Rules, seated: Sequence[Item]) -> list[list[Item]]:
    """Anything that is in seat order, grouped into sides."""
    return [[seated[seat] for seat in side] for side in sides(rules, len(seated))]


def sides_tied(rules: Rules, places: Sequence[int | None]) -> bool:
    """Whether a partners' match ended level. Partners who share a place have not tied."""
    return rules.partners and all(1 in side for side in by_side(rules, places))


def side_points(rules: Rules, held: Sequence[int], winner: int | None) -> tuple[int, ...]:
    """What each seat scores for a round, from the points left in each hand and the seat that went out."""
    every_side = (side_of(rules, seat) for seat in range(len(held)))
    return tuple(0 if winner in side else sum(held[seat] for seat in side) for side in every_side)
