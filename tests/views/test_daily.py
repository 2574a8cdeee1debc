from datetime import UTC, date, datetime, timedelta
from unittest.mock import patch

from games import live, rooms
from games.daily.dealing import play_daily
from games.daily.models import DailyDeal
from games.daily.results import attempt_of, result_of, streak
from games.live import api
from games.models import Match, WinCount
from games.standings import void_match
from tests.support.jobs import run_jobs
from tests.support.rooms import fresh

DAY = date(2027, 3, 10)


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


def test_playing_as_the_hard_bot_would_is_level_with_par_and_feeds_no_board(client, ann):
    match = play_daily(ann).match
    play_like_the_hard_bot(match)
    client.force_login(ann)
    assert "Adding up your result" in client.get("/daily/").text
    run_jobs()
    response = client.get("/daily/")
    assert "🟨🟨🟨 level with par" in response.context["share"]
    assert response.context["result"].score == match.participants.get(seat=0).score
    assert not WinCount.objects.exists()


def test_the_spread_counts_the_days_finished_attempts(ann, ben):
    with at(DAY):
        for player in (ann, ben):
            live.play_out(play_daily(player).match)
    run_jobs(later=True)
    theirs = attempt_of(ben, DAY)
    type(theirs).objects.filter(pk=theirs.pk).update(score=999)
    result = result_of(attempt_of(ann, DAY))
    assert (result.others, result.beaten) == (1, 1)
    assert sum(band.players for band in result.spread) == 2
    assert result.spread[-1].players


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
    void_match(attempt_of(ben, DAY).match)
    assert (result_of(attempt_of(ben, DAY)), streak(ben, DAY)) == (None, 0)
    assert result_of(attempt_of(ann, DAY)).others == 0


def test_a_daily_deals_room_has_no_rematch_and_takes_no_newcomer(browser, ann, ben):
    room = play_daily(ann)
    live.play_out(room.match)
    for player, action in ((ann, "rematch"), (ann, "reopen"), (ben, "join")):
        assert browser(player).post(f"{room.get_absolute_url()}{action}/").status_code == 409
    assert (room.matches.count(), room.seats.count(), fresh(room).phase) == (1, 4, "over")
