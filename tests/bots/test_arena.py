import io
import re

import pytest
from django.core.management import CommandError, call_command

from games.bots import BOTS
from games.bots.arena import Side, contest, interval
from games.engine import DURBAN


def arena(*arguments):
    """What it prints, without the times, which vary."""
    out = io.StringIO()
    call_command("arena", *arguments, stdout=out)
    return re.sub(r" +[\d.]+ ms a move", "", out.getvalue()).splitlines()


def test_the_interval_is_wilsons():
    assert interval(60, 100) == pytest.approx((0.5020, 0.6906), abs=1e-4)
    assert interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


@pytest.mark.parametrize("seats", [2, 4])
def test_seats_are_swapped_so_a_bot_against_itself_wins_exactly_its_share(seats):
    one, rest = Side(BOTS["greedy"]), Side(BOTS["greedy"])
    assert len(list(contest(one, rest, DURBAN, seats, matches=40, seed=1))) == 40
    assert (one.wins, rest.wins) == (40 / seats, 40 - 40 / seats)


def test_it_prints_both_rates_with_intervals_and_shows_progress_apart(capsys):
    assert arena("Normal", "greedy", "--games", "40", "--seats", "4", "--preset", "classic")[:-1] == [
        "Matches: 40 (classic, one round, 4 seats, seed 1)",
        "normal     wins  25.0%  (95% interval 14.2% to 40.2%)",
        "greedy x3  wins  75.0%  (95% interval 59.8% to 85.8%)",
        "One seat's fair share is 25.0%.",
    ]
    assert "40/40" in capsys.readouterr().err


def test_partners_play_each_deal_from_both_sides():
    assert arena("greedy", "greedy", "--games", "40", "--partners")[:-1] == [
        "Matches: 40 (durban, one round, partners, seed 1)",
        *["greedy x2  wins  50.0%  (95% interval 35.2% to 64.8%)"] * 2,
    ]


def test_a_seed_gives_the_same_result_each_time_and_other_seeds_others():
    first, again, other = (arena("easy", "random", "--games", "100", "--seed", seed)[1:] for seed in "556")
    assert first == again != other


def test_it_plays_any_named_game_and_tells_how_long_rounds_take():
    first, *_, last = arena("greedy", "greedy", "--games", "20", "--preset", "Mau-Mau")
    assert "mau-mau" in first
    assert 9 <= int(re.fullmatch(r"A round takes a median of (\d+) moves\.", last)[1]) < 40


def test_matches_can_be_played_to_a_score():
    assert "to 100 points" in arena("greedy", "random", "--games", "4", "--points", "100")[0]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("hard expert", "invalid choice: 'expert'"),
        ("hard easy --games 0", "--games must be from 1"),
        ("hard easy --seats 13", "--seats must be from 2 to 12"),
        ("hard easy --partners --seats 3", "--partners needs 4 seats, not 3"),
        ("hard easy --points 5", "--points must be from 10 to 500"),
    ],
)
def test_a_bad_argument_is_refused_by_name(arguments, message):
    with pytest.raises(CommandError, match=message):
        arena(*arguments.split())
