"""Naming the sides of a match. Without partners, a side is one player."""

from collections.abc import Sequence

from games.engine import Rules
from games.engine.sides import by_side
from games.text.words import all_of


def side_name(names: Sequence[str], side: Sequence[int], reader: int | None = None) -> str:
    """Such as "Ann and Ben" or, for the reader's own side, "You and Ben". `names` is in seat order."""
    others = [names[seat] for seat in side if seat != reader]
    return all_of(["You", *others] if reader in side else others)


def line_up(rules: Rules, names: Sequence[str]) -> str:
    """Such as "Ann v Ben v Cat", or "Ann and Cat v Ben and Dan"."""
    return " v ".join(map(all_of, by_side(rules, names)))
