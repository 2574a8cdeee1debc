from datetime import UTC, date, datetime, timedelta
from unittest.mock import DEFAULT, patch

import pytest
from django.db import connection
from django.db.migrations import RunPython
from django.db.migrations.executor import MigrationExecutor

from games import live, rooms
from games.bots import HARD_VERSION
from games.bots.playouts import playouts
from games.daily.dealing import play_daily, practise
from games.daily.models import SETUP, Attempt, DailyDeal
from games.daily.par import par_of
from games.daily.results import attempt_of, result_of, streak
from games.live import api
from games.models import Match, Statistic, WinCount
from games.players.guests import merge_guest
from games.reviews.models import SeatReview
from games.reviews.progress import progress
from games.standings import void_match
from games.standings.tallies import retally
from games.text.review import VERDICTS
from tests.factories import make_guest
from tests.support.jobs import run_jobs
from tests.support.rooms import fresh

pytestmark = pytest.mark.usefixtures("db")
DAY = date(2027, 3, 10)


@pytest.fixture(autouse=True)
def _few_playouts(monkeypatch):
    monkeypatch.setattr("games.daily.jobs.PLAYOUTS_PER_JOB", 1)
    for module in ("jobs", "par"):
        monkeypatch.setattr(f"games.daily.{module}.PLAYOUTS", 2)


def at(day, hour=10, minute=0):
    return patch(
        "django.utils.timezone.now", lambda: datetime(*day.timetuple()[:3], hour, minute, tzinfo=UTC)
    )


def play_like_the_hard_bot(match):
    def decide(change):
        while not change.position.over:
            change.step("player" if change.position.person_on_turn else "bot", "hard")

    api._submit(match, decide)


def test_looking_makes_no_deal_guest_or_match(client, django_user_model):
    assert "Play today’s deal" in client.get("/daily/").text
    assert not (DailyDeal.objects.exists())
    assert not (Match.objects.exists())
    assert not (django_user_model.objects.exists())
    assert client.put("/daily/").status_code == 405


def test_everyone_gets_the_same_match_in_the_same_seat(ann, ben):
    first, second = play_daily(ann).match, play_daily(ben).match
    assert (first.seed, first.options) == (second.seed, second.options)
    assert (first.rules.preset, first.rules.end_at) == ("durban", 3)
    for match in (first, second):
        assert [seat.bot_level for seat in match.participants.all()] == ["", "hard", "hard", "hard"]


def test_a_second_try_resumes_the_first_and_leaving_does_not_buy_another(client, ann):
    client.force_login(ann)
    table = client.post("/daily/").url
    assert client.post("/daily/").url == table
    assert table in client.get("/daily/").text
    match = Match.objects.get()
    rooms.leave(match.room, ann)
    live.play_out(match)
    assert client.post("/daily/").url == "/daily/"
    run_jobs()
    assert "no result" in client.get("/daily/").text
    assert Match.objects.count() == 1


def test_a_guests_result_leads_with_place_and_accuracy_and_feeds_no_board(client):
    guest = make_guest()
    match = play_daily(guest).match
    play_like_the_hard_bot(match)
    run_jobs()
    SeatReview.objects.update(verdict="fairly")
    seat = match.participants.get(seat=0)
    client.force_login(guest)
    response = client.get("/daily/")
    assert f'<b id="daily-accuracy">{int(seat.review.accuracy)}</b>' in response.text
    assert (
        f" place, {VERDICTS['fairly'].lower()}, accuracy {int(seat.review.accuracy)}, "
        in response.context["share"]
    )
    assert (response.context["result"].score, response.context["unfinished"]) == (seat.score, False)
    assert [len(playout) for playout in DailyDeal.objects.get().playouts[HARD_VERSION]] == [3, 3]
    assert not WinCount.objects.exists()


def test_a_result_waits_for_neither_par_nor_its_review(client, ann):
    live.play_out(play_daily(ann).match)
    client.force_login(ann)
    page = client.get("/daily/").text
    assert 'id="daily-score"' in page
    assert "Par is still being worked out" in page


def test_par_is_the_middle_and_spread_of_the_playouts():
    par = par_of(DailyDeal(playouts={HARD_VERSION: [[points, 10] for points in range(100, 0, -1)]}))
    assert (par.total, par.rounds[1]) == ((36, 61, 86), (10, 10, 10))
    said = ["26 under par", "about par", "level with par", "about par", "26 over par"]
    assert [par.describe(score) for score in (35, 36, 61, 86, 87)] == said


@pytest.mark.django_db(transaction=True)
def test_the_pars_that_earlier_releases_stored_are_migrated(ann, ben):
    for day, player in ((DAY, ann), (DAY + timedelta(1), ben)):
        with at(day):
            play_daily(player)
    before = ("daily", "0004_name_each_attempts_player")
    with patch.multiple(RunPython, reversible=True, database_backwards=DEFAULT):
        MigrationExecutor(connection).migrate([before])
    executor = MigrationExecutor(connection)
    deals = executor.loader.project_state(before).apps.get_model("daily", "DailyDeal").objects
    deals.filter(day=DAY).update(par=[0, 20, 30], playouts=[])
    deals.exclude(day=DAY).update(playouts=[[1, 2, 3], [4, 5, 6]])
    executor.migrate(executor.loader.graph.leaf_nodes("daily"))
    single, many = (par_of(one.deal, one.bot_version) for one in Attempt.objects.order_by("deal"))
    assert (single.squares([0, 19, 31]), single.describe(51)) == ("🟨🟩🟥", "1 over par")
    assert many.total == (6, 15, 15)


def test_a_day_on_which_the_hard_bot_changes_compares_like_with_like(ann, ben):
    with at(DAY):
        live.play_out(play_daily(ann).match)
        run_jobs(later=True)
        Attempt.objects.update(bot_version="old")
        DailyDeal.objects.update(playouts={"old": [[900, 0, 0]] * 2})
        live.play_out(play_daily(ben).match)
    run_jobs(later=True)
    SeatReview.objects.update(verdict="fairly")
    before, after = (result_of(attempt_of(player, DAY)) for player in (ann, ben))
    assert (before.par.total.middle, after.par.total.middle < 900) == (900, True)
    assert before.by_points.others == after.by_points.others == after.by_accuracy.others == 0


def test_the_hard_bots_version_changes_with_its_play():
    played = list(playouts(SETUP.rules, SETUP.size, "5" * 64, range(2)))
    assert (HARD_VERSION, played) == ("3", [[10, 0, 4], [17, 14, 59]])


def test_the_spread_counts_the_days_finished_attempts(ann, ben):
    with at(DAY):
        for player in (ann, ben):
            live.play_out(play_daily(player).match)
    run_jobs(later=True)
    theirs = attempt_of(ben, DAY)
    type(theirs).objects.filter(pk=theirs.pk).update(score=999)
    result = result_of(attempt_of(ann, DAY))
    assert result.by_points[:2] == (1, 1)
    assert (result.by_points.charted, result.by_points._replace(others=9).charted) == (False, True)
    assert sum(band.players for band in result.by_points.bands) == 2
    assert result.by_points.bands[-1].players
    SeatReview.objects.update(accuracy=100, verdict="well")
    SeatReview.objects.filter(participant=theirs).update(accuracy=49.9)
    field = result_of(attempt_of(ann, DAY)).by_accuracy
    assert (field[:2], [band.players for band in field.bands]) == ((1, 1), [1, 0, 0, 0, 0, 1])
    SeatReview.objects.filter(participant=theirs).update(verdict="")
    assert result_of(attempt_of(ann, DAY)).by_accuracy.others == 0


def test_the_day_turns_at_midnight_in_the_sites_time_zone(ann):
    with at(DAY, 21, 59):
        before = play_daily(ann)
    with at(DAY, 22):
        after = play_daily(ann)
    assert attempt_of(ann, DAY).match.room == before
    assert attempt_of(ann, DAY + timedelta(1)).match.room == after
    assert before.match.seed != after.match.seed


def test_a_streak_is_the_days_in_a_row_that_were_finished(ann):
    for days_ago in (4, 2, 1):
        with at(DAY - timedelta(days_ago)):
            live.play_out(play_daily(ann).match)
    assert [streak(ann, DAY + timedelta(later)) for later in (-1, 0, 1)] == [2, 2, 0]


def test_a_deal_begun_before_midnight_is_resumed_and_scored_under_the_day_it_began(client, ann):
    with at(DAY, 21, 50):
        client.force_login(ann)
        room = play_daily(ann)
    with at(DAY, 22, 10), patch("time.time", lambda: datetime(2027, 3, 10, 22, 10, tzinfo=UTC).timestamp()):
        page = client.get("/daily/").text
        assert "Resume Wednesday’s deal" in page
        assert "Play today’s deal" in page
        live.play_out(room.match)
        run_jobs(later=True)
        score = f'<b id="daily-score">{room.match.participants.get(seat=0).score}</b>'
        for path in ("/daily/", "/daily/2027-03-10/", f"{room.get_absolute_url()}after/"):
            assert score in client.get(path).text
        assert streak(ann, DAY + timedelta(1)) == 1
        assert client.get("/daily/2027-03-11/").url == "/daily/"
        assert client.get("/daily/2027-13-11/").status_code == 404


def test_a_void_attempt_has_no_result_and_is_in_no_streak_or_spread(ann, ben):
    with at(DAY):
        for player in (ann, ben):
            live.play_out(play_daily(player).match)
    run_jobs(later=True)
    SeatReview.objects.update(verdict="fairly")
    void_match(attempt_of(ben, DAY).match)
    assert (result_of(attempt_of(ben, DAY)), streak(ben, DAY)) == (None, 0)
    result = result_of(attempt_of(ann, DAY))
    assert result.by_points.others == result.by_accuracy.others == 0


def test_a_daily_deals_room_has_no_rematch_and_takes_no_newcomer(browser, ann, ben):
    room = play_daily(ann)
    live.play_out(room.match)
    for player, action in ((ann, "rematch"), (ann, "reopen"), (ben, "join")):
        assert browser(player).post(f"{room.get_absolute_url()}{action}/").status_code == 409
    assert (room.matches.count(), room.seats.count(), fresh(room).phase) == (1, 4, "over")


def test_a_past_day_is_practised_on_its_own_cards_and_counts_for_nothing(client, ann, ben):
    with at(DAY):
        real = play_daily(ben).match
        live.play_out(real)
    with at(DAY + timedelta(1)):
        client.force_login(ann)
        table = client.post("/daily/2027-03-10/").url
        assert client.post("/daily/2027-03-10/").url == table
        match = Match.objects.latest("pk")
        assert (match.seed, match.options) == (real.seed, real.options)
        live.play_out(match)
        assert "counts for nothing" in client.get(f"{table}after/").text
        client.get(f"/m/{match.slug}/review/")
        run_jobs(later=True)
    assert SeatReview.objects.filter(participant__player=ann).exists()
    SeatReview.objects.update(verdict="fairly")
    assert list(Match.objects.counting()) == [real]
    assert (attempt_of(ann, DAY), streak(ann, DAY), progress(ann, own=True).matches) == (None, 0, [])
    assert result_of(attempt_of(ben, DAY)).by_accuracy.others == 0
    assert not Statistic.objects.filter(player=ann).exists()
    retally([ann.pk])
    assert not Statistic.objects.filter(player=ann).exists()


def test_practice_never_shows_cards_that_its_player_can_still_play_for_real(client, ann):
    with at(DAY, 21, 50):
        room = play_daily(ann)
    with at(DAY, 22, 10):
        client.force_login(ann)
        assert client.post("/daily/2027-03-10/").status_code == 409
        for day in ("2027-03-11", "9999-12-31"):
            assert client.post(f"/daily/{day}/").url == "/daily/"
        assert client.post("/daily/0001-01-01/").status_code == 404
        assert (Match.objects.count(), DailyDeal.objects.count()) == (1, 1)
        live.play_out(room.match)
        assert practise(ann, DAY).match.seed == room.match.seed


def test_a_guests_streak_joins_the_accounts(ann):
    guest = make_guest()
    for days_ago, player in ((1, guest), (0, guest), (0, ann)):
        with at(DAY - timedelta(days_ago)):
            live.play_out(play_daily(player).match)
    own = attempt_of(ann, DAY)
    merge_guest(guest, ann)
    assert (streak(ann, DAY), attempt_of(ann, DAY)) == (2, own)


def test_only_a_returning_player_has_the_strip_on_the_home_page(browser, ann, ben):
    live.play_out(play_daily(ann).match)
    for first_visit in (browser(), browser(ben)):
        assert 'class="today"' not in first_visit.get("/").text
    page = browser(ann).get("/").text
    assert all(words in page for words in ("<b>1 day</b>", "<b>Results</b>", "daily/today.css"))
