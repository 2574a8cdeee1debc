"""Who sits with whom. Pure: chance comes from the Random that is passed in."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice, permutations
from random import Random
from typing import TypeAlias

from games.league.events.swaps import Search

Tables: TypeAlias = list[list[int]]

# In a small field, one seating without a repeat can force repeats in the next game where another would not.
SMALL_FIELD = 32
LOOKAHEAD_TRIES = 60
STEPS, STEPS_AHEAD = 600, 25


def table_sizes(players: int, most: int) -> list[int]:
    """The fewest tables, as even as can be, the larger first. Nobody is alone unless nobody else came."""
    tables = max(1, min(-(-players // most), players // 2))
    size, larger = divmod(players, tables)
    return [size + 1] * larger + [size] * (tables - larger)


def in_order(players: Sequence[int], most: int) -> Tables:
    """The first players at the first table, and so on."""
    queue = iter(players)
    return [list(islice(queue, size)) for size in table_sizes(len(players), most)]


def mixed(
    players: Sequence[int], most: int, earlier: Sequence[Tables], chance: Random, *, more_to_mix: bool = False
) -> Tables:
    """Tables with the fewest repeated meetings, and then with the smaller ones for those who had fewest."""
    best = _search(players, most, earlier, chance, STEPS)
    if not (more_to_mix and earlier and len(players) <= SMALL_FIELD) or best.repeats:
        return best.tables
    option = best
    for _ in range(LOOKAHEAD_TRIES):
        if option.cost <= best.cost:
            ahead = _search(players, most, [*earlier, option.tables], chance, STEPS_AHEAD)
            if not ahead.repeats:
                return option.tables
        option = _search(players, most, earlier, chance, STEPS_AHEAD)
    return best.tables


def _search(
    players: Sequence[int], most: int, earlier: Sequence[Tables], chance: Random, steps: int
) -> Search:
    met: Counter[tuple[int, int]] = Counter()
    sat_small: Counter[int] = Counter()
    for game in earlier:
        largest = max(map(len, game))
        for table in game:
            met.update((one, other) for one, other in permutations(table, 2))
            sat_small.update(table if len(table) < largest else ())
    # This start shares out the smaller tables as well as any seating can.
    start = sorted(chance.sample(players, len(players)), key=lambda player: -sat_small[player])
    return Search(in_order(start, most), met, sat_small).run(steps, chance)
