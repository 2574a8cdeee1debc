"""Who partners whom, against whom, and who sits out. Pure: chance comes from the Random that is passed in."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations, product
from random import Random
from typing import NamedTuple, TypeAlias

from games.league.formats.partners.pairing import Pairing, Planner

# One side's people. Bots have the rest of its two seats.
Side: TypeAlias = tuple[int, ...]
# A table's four seats, a side after a side, or else one person who sits out.
Group: TypeAlias = list[int]

BOT = -1
# What a repeat costs. Each outweighs any number of those after it, and a repeated opponent costs 1.
SITTING_OUT, PARTNER, BOT_PARTNER = 10**12, 10**8, 10**4
# With more people, seven games cannot lead to a dead end, and one swap mends any repeated partner.
SMALL_FIELD = 15
STARTS, STEPS, STEPS_IN_A_SMALL_FIELD, SWAPS_A_STEP = 10, 600, 30, 40


class Game(NamedTuple):
    tables: list[tuple[Side, Side]]
    left_over: list[int]


class History:
    """What it would cost to seat people again as they have been."""

    def __init__(self, earlier: Sequence[Game]) -> None:
        self.partnered: Counter[tuple[int, int]] = Counter()
        self.opposed: Counter[tuple[int, int]] = Counter()
        self.sat_out = Counter(one for game in earlier for one in game.left_over)
        for game in earlier:
            for one, other in (map(_filled, table) for table in game.tables):
                self.partnered.update([one, one[::-1], other, other[::-1]])
                self.opposed.update([*product(one, other), *product(other, one)])
        self.just_played = {one for game in earlier[-1:] for sides in game.tables for one in sum(sides, ())}

    def cost(self, group: Group) -> int:
        if len(group) == 1:
            # Between those whose turn it is, not someone who has just sat out or just come.
            waited = bool(self.just_played) and group[0] not in self.just_played
            return SITTING_OUT * self.sat_out[group[0]] + BOT_PARTNER * waited
        a, b, c, d = group
        met = self.opposed.get
        opponents = met((a, c), 0) + met((a, d), 0) + met((b, c), 0) + met((b, d), 0)
        return self._side(a, b) + self._side(c, d) + opponents

    def _side(self, one: int, other: int) -> int:
        if one == other:
            # Two bots are split up, unless that gives somebody a second bot.
            return BOT_PARTNER // 2
        return self.partnered.get((one, other), 0) * (BOT_PARTNER if BOT in (one, other) else PARTNER)


def arrange(
    people: Sequence[int], earlier: Sequence[Game], chance: Random, *, bots: bool, games: int, most_games: int
) -> Game:
    """The next game. `games` are still to be played, this one too, and an organiser may make it `most_games`.

    With `bots` they fill the last table, and otherwise those left over sit out.
    """
    history = History(earlier)
    turns = Counter({one: history.partnered[one, BOT] for one in people}) if bots else history.sat_out
    spares = [len(people) % 4] if not bots else [2, 0] if len(people) % 4 == 2 else [len(people) % 2]

    def at_random() -> Pairing | None:
        queue = sorted(chance.sample(people, len(people)), key=lambda one: turns[one])
        rest = chance.sample(queue[spares[0] :], len(queue) - spares[0])
        pairs = map(frozenset, zip(rest[::2], rest[1::2], strict=True))
        return Pairing(tuple(pairs), tuple(queue[: spares[0]]))

    def best_of(starts: Sequence[Pairing | None], steps: int, allowed: Callable[[Pairing], bool]) -> Game:
        found = (_improve(_groups(one, bots), history, chance, steps, allowed) for one in starts if one)
        return _game(min(found)[1])

    if len(people) > SMALL_FIELD:
        return best_of([at_random()], STEPS, lambda _: True)
    new = frozenset(frozenset(pair) for pair in combinations(people, 2) if not history.partnered[pair])
    in_turn, out_of_turn = (Planner(people, spares, chance, in_turn=fair) for fair in (True, False))
    for run in range(max(games, most_games), 0, -1):
        # After late arrivals, a bot out of turn may be the only way to give everyone else a new partner.
        for planner in (in_turn, out_of_turn) if bots and run <= games else (in_turn,):
            if first := planner.first_of(run, new, turns):
                starts = [first, *(planner.first_of(run, new, turns) for _ in range(STARTS - 1))]
                leads_on = cache(lambda one, plan=planner, run=run: plan.leads_on(one, run, new, turns))
                return best_of(starts, STEPS_IN_A_SMALL_FIELD, leads_on)
    return best_of([at_random() for _ in range(STARTS)], STEPS_IN_A_SMALL_FIELD, lambda _: True)


def _improve(
    groups: list[Group], history: History, chance: Random, steps: int, allowed: Callable[[Pairing], bool]
) -> tuple[int, list[Group]]:
    """Make the best of some swaps at each step, even if it is worse, and return the best seating seen."""
    costs = [history.cost(group) for group in groups]
    best = sum(costs), groups[:]
    for _ in range(steps):
        if not best[0]:
            break
        here = chance.choice([index for index, cost in enumerate(costs) if cost] or [0])
        others = chance.sample(range(len(groups)), min(len(groups), SWAPS_A_STEP // 4))
        options = [
            (sum(map(history.cost, changed.values())) - sum(costs[at] for at in changed), changed)
            for there in others
            for changed in _swaps(groups, here, there, chance.randrange(len(groups[here])))
        ]
        if not options:
            continue
        least = min(change for change, _ in options)
        for at, group in chance.choice([changed for change, changed in options if change == least]).items():
            groups[at], costs[at] = group, history.cost(group)
        if sum(costs) < best[0] and allowed(_pairing(groups)):
            best = sum(costs), groups[:]
    return best


def _swaps(groups: list[Group], here: int, there: int, seat: int) -> list[dict[int, Group]]:
    """The ways to swap one seat, or its whole side, with another group's. Bots stay at their table."""
    one, other = groups[here], groups[there]
    if here == there:
        return [{here: [one[at] for at in order]} for order in ((0, 2, 1, 3), (0, 3, 2, 1)) if len(one) > 1]
    moves = [(slice(seat, seat + 1), slice(at, at + 1)) for at in range(len(other))]
    if len(one) == len(other) > 1:
        moves += [(slice(seat // 2 * 2, seat // 2 * 2 + 2), slice(at, at + 2)) for at in (0, 2)]
    swaps = []
    for own, theirs in moves:
        if BOT not in one[own] + other[theirs]:
            first, second = one[:], other[:]
            first[own], second[theirs] = other[theirs], one[own]
            swaps.append({here: first, there: second})
    return swaps


def _filled(side: Side) -> tuple[int, int]:
    one, other, *_ = (*side, BOT, BOT)
    return one, other


def _groups(pairing: Pairing, bots: bool) -> list[Group]:
    seats = [one for pair in pairing.pairs for one in pair]
    if bots:
        seats += [one for spare in pairing.spare for one in (spare, BOT)]
        seats += [BOT] * (-len(seats) % 4)
    tables = [seats[at : at + 4] for at in range(0, len(seats), 4)]
    return tables if bots else tables + [[one] for one in pairing.spare]


def _game(groups: list[Group]) -> Game:
    def side(seats: Group) -> Side:
        return tuple(one for one in seats if one != BOT)

    tables = [(side(group[:2]), side(group[2:])) for group in groups if len(group) > 1]
    return Game(tables, [group[0] for group in groups if len(group) == 1])


def _pairing(groups: list[Group]) -> Pairing:
    game = _game(groups)
    sides = [side for table in game.tables for side in table]
    spare = [*game.left_over, *(side[0] for side in sides if len(side) == 1)]
    return Pairing(tuple(frozenset(side) for side in sides if len(side) == 2), tuple(spare))
