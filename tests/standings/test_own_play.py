"""A result needs the player's own play."""

from datetime import date
from importlib import import_module

import pytest
from django.apps import apps
from django.core.management import call_command

from games.daily.results import result_of, streak
from games.models import Rating, Rivalry, Statistic, WinCount
from games.standings import count_match
from tests.support.jobs import run_jobs
from tests.support.results import BOT, ended, standings

pytestmark = pytest.mark.django_db


def mostly_away(player, *others, **fields):
    """The player comes first, having made one move."""
    match = ended(player, *others, away=[player], counted=False, **fields)
    match.entries.filter(pk=match.entries.filter(seat=0).first().pk).update(actor="player")
    count_match(match.pk)
    return match.participants.get(player=player)


def test_a_stand_ins_win_is_on_no_board_and_in_no_streak(ann):
    seat = mostly_away(ann, BOT)
    totals = Statistic.objects.get(player=ann, preset="", opponents="")
    assert (seat.place, seat.result, totals.matches, totals.wins, totals.best_streak) == (1, "away", 1, 0, 0)
    assert not WinCount.objects.exists()


def test_a_stand_ins_daily_deal_has_no_result(ann):
    day = date(2026, 1, 1)
    assert (result_of(mostly_away(ann, BOT, daily=day)), streak(ann, day)) == (None, 0)


def test_a_match_that_nobody_played_counts_for_nothing(client, ann, ben):
    alone = ended(ann, BOT, away=[ann])
    together = ended(ann, ben, away=[ann, ben], rated=True, counted=False)
    together.entries.filter(number=1).update(actor="player")
    count_match(together.pk)
    for match in (alone, together):
        match.refresh_from_db()
        assert match.aborted
        assert {seat.place for seat in match.participants.all()} == {None}
        assert "A match that nobody played" in client.get(match.get_absolute_url()).text
    assert Statistic.objects.count() == Rating.objects.count() == 0
    before = standings()
    call_command("rebuild")
    assert standings() == before


def test_a_match_stands_if_someone_played_it_or_everyone_left(ann, ben):
    assert not ended(ann, ben, away=[ann]).aborted
    assert not ended(ann, BOT, away=[ann], left=[ann]).aborted


def test_upgrading_takes_back_old_stand_in_wins_and_fills_in_public_rivals(ann, ben):
    ended(ann, ben, public=True).participants.filter(player=ann).update(absent=True)
    Rivalry.objects.update(public_matches=0)
    import_module("games.migrations.0013_recount_wins_and_rivals").queue_recounts(apps, None)
    run_jobs(later=True)
    assert not WinCount.objects.exists()
    assert [row.public_matches for row in Rivalry.objects.all()] == [1, 1]
