from itertools import product

import pytest

from games.league.points.scoring import GameResult, Totals, best, ranked, season_points, table_points, totals


@pytest.mark.parametrize(
    ("places", "points"),
    [
        ([1, 2, 3, 4], [12, 8, 4, 0]),
        ([1, 2, 3], [12, 6, 0]),
        ([1, 2], [12, 0]),
        ([1, 1], [6, 6]),
        ([1, 1, 3], [9, 9, 0]),
        ([1, 2, 2, 4], [12, 6, 6, 0]),
        ([1, 1, 1, 4], [8, 8, 8, 0]),
    ],
)
def test_table_points(places, points):
    assert [table_points(place, places) for place in places] == points


def test_every_table_averages_six_points():
    for seats in (2, 3, 4):
        for places in product(range(seats), repeat=seats):
            assert sum(table_points(place, places) for place in places) == 6 * seats


def test_first_place_without_points_is_no_win():
    assert totals([GameResult(1, 0, 10), GameResult(1, 5, 0), GameResult(2, 7, 8)], 1) == Totals(
        18, 1, 3, 12, 1
    )


def test_standings_go_by_points_then_wins_then_games_then_the_lowest_score():
    lines = [
        Totals(13, 0, 1, 99),
        Totals(12, 1, 1, 99),
        Totals(12, 0, 3, 99),
        Totals(12, 0, 2, 5),
        Totals(12, 0, 2, 5, 1),
        Totals(12, 0, 2, 6),
    ]
    result = ranked(reversed(lines), lambda line: line.merit(True))
    assert [rank for rank, _ in result] == [1, 2, 3, 4, 4, 6]
    assert [line.merit(True) for _, line in result] == [line.merit(True) for line in lines]


@pytest.mark.parametrize(
    ("points", "voided", "games", "expected"),
    [
        (36, 0, 3, 120),
        (20, 0, 3, 67),
        (9, 0, 4, 23),
        (21, 0, 4, 53),
        (12, 0, 3, 40),
        (12, 1, 3, 60),
        (0, 0, 1, 0),
    ],
)
def test_season_points_are_ten_times_the_mean_rounded_half_up(points, voided, games, expected):
    assert season_points(Totals(points=points, voided=voided), games) == expected


def test_the_best_events_count():
    assert best([40, 90, 40, 60], 3) == {0, 1, 3}
    assert best([40, 90], None) == best([40, 90], 5) == {0, 1}
