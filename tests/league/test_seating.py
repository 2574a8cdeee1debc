from collections import Counter
from itertools import combinations
from random import Random

import pytest

from games.league.events.seating import in_order, mixed, table_sizes


def night(players, most, games, seed=0):
    earlier, chance = [], Random(seed)
    for game in range(games):
        earlier.append(mixed(range(players), most, earlier, chance, more_to_mix=game < games - 1))
    return earlier


def pairs(tables):
    return [pair for table in tables for pair in combinations(sorted(table), 2)]


def repeats(games):
    met = [pair for tables in games for pair in pairs(tables)]
    return len(met) - len(set(met))


@pytest.mark.parametrize(
    ("players", "most", "sizes"),
    [
        (5, 4, [3, 2]),
        (6, 4, [3, 3]),
        (14, 4, [4, 4, 3, 3]),
        (4, 3, [2, 2]),
        (7, 2, [3, 2, 2]),
        (3, 2, [3]),
        (1, 4, [1]),
    ],
)
def test_table_sizes(players, most, sizes):
    assert table_sizes(players, most) == sizes


@pytest.mark.parametrize("most", [2, 3, 4])
def test_every_field_gets_the_fewest_even_tables_and_nobody_sits_alone(most):
    for players in range(2, 401):
        sizes = table_sizes(players, most)
        assert sum(sizes) == players
        assert sizes == sorted(sizes, reverse=True)
        assert sizes[-1] >= max(2, sizes[0] - 1)
        if most == 2:
            assert sizes.count(3) == players % 2
        else:
            assert sizes[0] <= most < players / max(len(sizes) - 1, 0.1)


@pytest.mark.parametrize(
    ("players", "most", "games"), [(16, 4, 3), (16, 4, 5), (9, 3, 4), (8, 2, 6), (14, 4, 3), (60, 4, 6)]
)
def test_nobody_meets_twice_where_that_is_possible(players, most, games):
    for seed in range(4):
        seated = night(players, most, games, seed)
        assert repeats(seated) == 0
        assert all(
            sorted(player for table in tables for player in table) == list(range(players))
            for tables in seated
        )


def test_the_smaller_tables_are_shared_out():
    small = Counter(
        player for tables in night(38, 4, 5) for table in tables if len(table) == 3 for player in table
    )
    assert (len(small), max(small.values())) == (30, 1)


def every_seating(players, sizes):
    if not sizes:
        yield []
    for table in combinations(players, sizes[0]) if sizes else ():
        for rest in every_seating([player for player in players if player not in table], sizes[1:]):
            yield [table, *rest]


@pytest.mark.parametrize(("players", "most"), [(5, 4), (7, 4), (8, 3), (7, 2), (10, 4)])
def test_where_repeats_cannot_be_avoided_no_seating_would_be_better(players, most):
    *earlier, last = night(players, most, 4)
    met = Counter(pair for tables in earlier for pair in pairs(tables))

    def at_small_tables(tables):
        return [player for table in tables if len(table) < len(tables[0]) for player in table]

    def cost(tables):
        before = Counter(player for game in earlier for player in at_small_tables(game))
        return sum(met[pair] for pair in pairs(tables)), sum(
            before[player] for player in at_small_tables(tables)
        )

    assert cost(last) == min(map(cost, every_seating(range(players), table_sizes(players, most))))


def test_latecomers_and_leavers_change_the_field():
    tables = mixed([0, 1, 4, 5, 8, 9], 2, [[[0, 1], [2, 3], [4, 5]]], Random(1))
    assert not {(0, 1), (4, 5)} & set(pairs(tables))


def test_in_order_puts_the_leaders_at_the_larger_first_table():
    assert in_order([5, 4, 3, 2, 1], 4) == [[5, 4, 3], [2, 1]]
