"""A knockout's pure rules."""

from random import Random

import pytest

from games.league.events.seating import table_sizes
from games.league.formats.knockout import rules
from games.league.formats.knockout.rules import Fate


@pytest.mark.parametrize(
    ("players", "most", "tables"),
    [
        (8, 4, [[1, 4, 5, 8], [2, 3, 6, 7]]),
        (9, 4, [[1, 6, 7], [2, 5, 8], [3, 4, 9]]),
        (7, 4, [[1, 4, 5], [2, 3, 6, 7]]),
        (5, 4, [[1, 4, 5], [2, 3]]),
        (7, 2, [[1, 6, 7], [2, 5], [3, 4]]),
        (3, 2, [[1, 2, 3]]),
    ],
)
def test_seeds_snake_over_the_tables(players, most, tables):
    assert rules.snake(range(1, players + 1), most) == tables


@pytest.mark.parametrize(
    ("players", "most", "games"),
    [
        (9, 4, [[3, 3, 3], [3, 3], [4]]),
        (5, 2, [[3, 2], [3]]),
        (6, 3, [[3, 3], [2, 2], [2]]),
        (4, 4, [[4]]),
        (1, 4, []),
    ],
)
def test_the_games_to_come(players, most, games):
    assert rules.games_ahead(players, most) == games


def test_seeds_go_by_the_season_and_then_by_entry():
    assert rules.seeded([50, 40, 30, 20, 10], {10: 2, 30: 2, 20: 1}) == [20, 30, 10, 50, 40]


def test_ranks_go_by_the_game_reached_and_then_the_place_in_it():
    best_first = [
        (2, Fate.CHAMPION, 1),
        (2, Fate.OUT, 1),
        (2, Fate.OUT, 4),
        (2, Fate.OUT, None),
        (2, Fate.ABSENT, None),
        (1, Fate.OUT, 2),
    ]
    merits = [rules.merit(*line) for line in best_first]
    assert merits == sorted(set(merits), reverse=True)


def test_any_field_comes_down_to_one_table_with_no_byes():
    chance = Random(29)
    for _ in range(300):
        most, field = chance.randint(2, 4), list(range(chance.randint(2, 400)))
        for sizes in rules.games_ahead(len(field), most):
            tables = rules.snake(field, most)
            assert [len(table) for table in tables] == sizes
            assert sorted(sizes, reverse=True) == table_sizes(len(field), most)
            assert sorted(seed for table in tables for seed in table) == field
            assert [table[0] for table in tables] == field[: len(tables)]
            odds = [rules.going_through(size) / size for size in sizes]
            assert odds[0] == max(odds)
            field = sorted(one for table in tables for one in chance.sample(table, -(-len(table) // 2)))
        assert len(tables) == 1
