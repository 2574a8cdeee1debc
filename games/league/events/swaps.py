"""Improving a seating by swapping players between tables: a tabu search, bounded in steps. Pure."""

from collections import defaultdict
from collections.abc import Mapping
from random import Random
from typing import Self

# One repeated meeting costs more than any sharing of the smaller tables can.
REPEAT = 10_000
SWAPS_A_STEP = 300


class Search:
    """`tables` is the best seating found, and `cost` what is wrong with it."""

    def __init__(
        self, tables: list[list[int]], met: Mapping[tuple[int, int], int], sat_small: Mapping[int, int]
    ) -> None:
        """The tables given must share out the smaller ones as well as is possible."""
        self.tables = tables
        self.table_of = {player: number for number, table in enumerate(tables) for player in table}
        self.repeat_cost: dict[int, dict[int, int]] = defaultdict(dict)
        # What it would cost each player to sit at each table as it stands.
        smaller = [len(table) < len(tables[0]) for table in tables]
        self.cost_at = {player: [sat_small[player] * small for small in smaller] for player in self.table_of}
        self.least_cost = self._seated_cost()
        for (one, other), times in met.items():
            if one in self.table_of and other in self.table_of:
                self.repeat_cost[one][other] = REPEAT * times
                self.cost_at[one][self.table_of[other]] += REPEAT * times
        # Each repeat has been counted from both sides.
        self.cost = self.least_cost + (self._seated_cost() - self.least_cost) // 2

    @property
    def repeats(self) -> int:
        return self.cost // REPEAT

    def run(self, steps: int, chance: Random) -> Self:
        cost = self.cost
        # A player may not go straight back to a table, so that the search climbs out of dead ends.
        barred_until: dict[tuple[int, int], int] = {}
        for step in range(steps):
            if self.cost == self.least_cost or len(self.tables) == 1:
                break
            allowed = [
                (change, one, other)
                for change, one, other in self._swaps(chance)
                if cost + change < self.cost or barred_until.get((one, self.table_of[other]), 0) <= step
                if cost + change < self.cost or barred_until.get((other, self.table_of[one]), 0) <= step
            ]
            if not allowed:
                continue
            least = min(allowed)[0]
            change, one, other = chance.choice([swap for swap in allowed if swap[0] == least])
            here, there = self.table_of[one], self.table_of[other]
            barred_until[one, here] = barred_until[other, there] = step + chance.randint(2, 8)
            self._move(one, there)
            self._move(other, here)
            cost += change
            if cost < self.cost:
                self._keep(cost)
        return self

    def _swaps(self, chance: Random) -> list[tuple[int, int, int]]:
        """Swaps of the worst-seated players with anyone at another table, each with its change in cost."""
        table_of, cost_at = self.table_of, self.cost_at
        worst = sorted(table_of, key=lambda player: chance.random() - cost_at[player][table_of[player]])
        swaps = []
        for one in worst[: max(1, SWAPS_A_STEP // len(worst))]:
            here, own, between = table_of[one], cost_at[one], self.repeat_cost[one]
            if not own[here]:
                break
            for other, there in table_of.items():
                if there != here:
                    change = own[there] - own[here] + cost_at[other][here] - cost_at[other][there]
                    swaps.append((change - 2 * between.get(other, 0), one, other))
        return swaps

    def _move(self, player: int, table: int) -> None:
        for other, cost in self.repeat_cost[player].items():
            self.cost_at[other][self.table_of[player]] -= cost
            self.cost_at[other][table] += cost
        self.table_of[player] = table

    def _keep(self, cost: int) -> None:
        self.cost, self.tables = cost, [[] for _ in self.tables]
        for player, table in self.table_of.items():
            self.tables[table].append(player)

    def _seated_cost(self) -> int:
        return sum(self.cost_at[player][table] for player, table in self.table_of.items())
