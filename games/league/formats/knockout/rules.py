"""A knockout's tables, who goes through, and its ranks. Pure."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from math import inf
from typing import TypeVar

from games.league.events.seating import table_sizes

Item = TypeVar("Item")

# Pages left open keep their owners present, so a table where nobody moves would be dealt for ever.
MOST_ABORTED = 3
FINAL = "Final"


class Fate(StrEnum):
    """How one game went for a player."""

    PLAYING = "playing"
    THROUGH = "through"
    OUT = "out"
    ABSENT = "absent"
    CHAMPION = "champion"


def seeded(in_order_of_entry: Sequence[int], season_ranks: Mapping[int, int]) -> list[int]:
    """The top seed first. Those with no rank in the season follow those who have one."""
    return sorted(in_order_of_entry, key=lambda player: season_ranks.get(player, inf))


def snake(seeds: Sequence[Item], most: int) -> list[list[Item]]:
    """Along the tables and back again. Where they are uneven, that gives the top seeds the better odds."""
    tables: list[list[Item]] = [[] for _ in table_sizes(len(seeds), most)]
    there_and_back = tables + tables[::-1]
    for index, seed in enumerate(seeds):
        there_and_back[index % len(there_and_back)].append(seed)
    return tables


def going_through(at_the_table: int) -> int:
    return (at_the_table + 1) // 2


def games_ahead(players: int, most: int) -> list[list[int]]:
    """The sizes of each game's tables, to the final, if everyone comes."""
    games = []
    while players > 1:
        games.append(sizes := [len(table) for table in snake(range(players), most)])
        players = sum(map(going_through, sizes)) if len(sizes) > 1 else 1
    return games


def game_name(number: int, players: int, most: int) -> str:
    left = len(games_ahead(players, most))
    return FINAL if left <= 1 else "Semi-finals" if left == 2 else f"Game {number}"


def merit(game: int, fate: Fate, place: int | None) -> tuple[int, ...]:
    """Of a player's last game; higher is better. All who are still in are level."""
    if fate in (Fate.OUT, Fate.ABSENT):
        # Someone who went out at a table that is now void has no place, but was there.
        return game, fate == Fate.OUT, place is not None, -(place or 0)
    return (game + 1,)
