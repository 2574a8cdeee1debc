"""Choosing partners so that later games can have new ones too: a bounded depth-first search. Pure.

In a small field a careless pairing is a dead end. Eight people can be left, after five games, with no way to
pair them all afresh, though seven games were possible.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple, TypeAlias

Pair: TypeAlias = frozenset[int]

# Pairs that one search may try before it gives up.
MOST_TRIES = 20_000


class Pairing(NamedTuple):
    pairs: tuple[Pair, ...]
    spare: tuple[int, ...]  # they sit out, or have a bot for a partner


class Planner:
    def __init__(
        self, people: Sequence[int], spares: Sequence[int], chance: Random, *, in_turn: bool = True
    ) -> None:
        """`spares` are the numbers of people who may be spare in a game, the preferred one first."""
        self.people, self.spares, self.chance, self.in_turn = people, spares, chance, in_turn
        self._tries = 0
        self._dead_ends: set[tuple[frozenset[Pair], tuple[int, ...], int]] = set()

    def first_of(self, games: int, new: frozenset[Pair], turns: Counter[int]) -> Pairing | None:
        """The first pairing of that many games, at least one, which use only `new` pairs, each once.

        `turns` counts how often each person has been spare.
        """
        self._tries = MOST_TRIES
        return self._first_of(games, new, turns)

    def leads_on(self, pairing: Pairing, games: int, new: frozenset[Pair], turns: Counter[int]) -> bool:
        """Whether it can be the first of that many games."""
        self._tries = MOST_TRIES
        return self._leads_on(pairing, games, new, turns)

    def _first_of(self, games: int, new: frozenset[Pair], turns: Counter[int]) -> Pairing | None:
        state = new, tuple(turns[one] for one in self.people), games
        if state in self._dead_ends or games * (len(self.people) - max(self.spares)) > 2 * len(new):
            return None
        for spare in self._spare_sets(turns):
            rest = [one for one in self.people if one not in spare]
            for pairs in self._matchings(self.chance.sample(rest, len(rest)), new):
                if self._leads_on(Pairing(pairs, spare), games, new, turns):
                    return Pairing(pairs, spare)
            if self._tries <= 0:
                return None
        self._dead_ends.add(state)
        return None

    def _leads_on(self, pairing: Pairing, games: int, new: frozenset[Pair], turns: Counter[int]) -> bool:
        after = new.difference(pairing.pairs), turns + Counter(pairing.spare)
        return games == 1 or self._first_of(games - 1, *after) is not None

    def _spare_sets(self, turns: Counter[int]) -> Iterator[tuple[int, ...]]:
        queue = sorted(self.chance.sample(self.people, len(self.people)), key=lambda one: turns[one])
        for count in self.spares:
            least = sum(turns[one] for one in queue[:count])
            for spare in combinations(queue, count):
                if not self.in_turn or sum(turns[one] for one in spare) == least:
                    yield spare

    def _matchings(self, people: list[int], new: frozenset[Pair]) -> Iterator[tuple[Pair, ...]]:
        if not people:
            yield ()
        for other in people[1:]:
            if self._tries > 0 and (pair := frozenset((people[0], other))) in new:
                self._tries -= 1
                for rest in self._matchings([one for one in people if one not in pair], new):
                    yield (pair, *rest)
