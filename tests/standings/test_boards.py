from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone

from accounts.guests import create_guest
from games.engine import DURBAN
from games.models import WinCount
from games.standings.boards import rating_board, wins_board
from games.standings.periods import periods
from tests.support.results import BOT, ended, member

pytestmark = pytest.mark.django_db


def shown(board, count=10, skip=0):
    return [(ranking.rank, ranking.player.name, ranking.value) for ranking in board.rankings(count, skip)]


def test_the_first_player_appears_after_one_win_against_bots(ann):
    ended(ann, BOT)
    for period in ("week", "month", "all"):
        assert shown(wins_board(period, with_bots=True)) == [(1, "Ann", 1)]
        assert shown(wins_board(period, with_bots=False)) == []


def test_an_old_win_counts_only_for_all_time(ann):
    ended(ann, BOT, when=timezone.now() - timedelta(days=40))
    assert [len(shown(wins_board(period, True))) for period in ("week", "month", "all")] == [0, 0, 1]


def test_weeks_and_months_turn_at_midnight_in_johannesburg():
    sunday_night = datetime(2026, 5, 31, 21, 59, tzinfo=UTC)
    assert periods(sunday_night) == {"week": "2026-W22", "month": "2026-05", "all": "all"}
    assert periods(sunday_night + timedelta(minutes=1)) == {
        "week": "2026-W23",
        "month": "2026-06",
        "all": "all",
    }


def test_house_rules_and_daily_deals_feed_no_board(ann):
    ended(ann, BOT, rules=replace(DURBAN, calls=False))
    ended(ann, BOT, daily=date(2026, 1, 1))
    assert not WinCount.objects.exists()


def test_only_a_pairs_first_three_wins_of_the_day_are_against_people(ann, ben):
    for _ in range(4):
        ended(ann, ben)
    assert shown(wins_board("all", with_bots=False)) == [(1, "Ann", 3)]
    ended(ann, ben, create_guest())
    assert shown(wins_board("all", with_bots=False)) == [(1, "Ann", 4)]
    assert shown(wins_board("all", with_bots=True)) == [(1, "Ann", 5)]


def test_a_guests_wins_are_listed_once_they_sign_up():
    guest = create_guest()
    ended(guest, BOT)
    board = wins_board("all", True)
    assert (shown(board), board.ranking_of(guest)[1:3]) == ([], (None, 1))
    guest.username, guest.is_guest = "Zanele", False
    guest.save()
    assert shown(board) == [(1, "Zanele", 1)]


def test_equals_share_a_rank_even_across_pages(ann, ben):
    cat, dan = member("Cat"), member("Dan")
    for winner in (ann, ann, ann, cat, cat, ben, ben, dan):
        ended(winner, BOT)
    board = wins_board("all", True)
    assert shown(board) == [(1, "Ann", 3), (2, "Cat", 2), (2, "Ben", 2), (4, "Dan", 1)]
    assert shown(board, skip=2) == [(2, "Ben", 2), (4, "Dan", 1)]
    assert [board.ranking_of(player).rank for player in (ben, dan)] == [2, 4]


def test_a_banned_player_leaves_the_boards_until_unbanned(ann, ben):
    ended(ann, ben, rated=True)
    ann.is_active = False
    ann.save()
    assert (shown(rating_board("durban")), shown(wins_board("all", True))) == ([(1, "Ben", 1474)], [])
    ann.is_active = True
    ann.save()
    assert shown(rating_board("durban"))[0] == (1, "Ann", 1526)
