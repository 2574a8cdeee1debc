from datetime import date, timedelta

import pytest
from django.utils import timezone

from games import rooms
from games.league.events import entries
from games.league.models import Season
from games.league.points import results, seasons, standings
from games.refusals import Refused
from games.standings import void_match
from tests.support.league import in_order, play_event, play_game, started, sweep
from tests.support.seasons import finish_season

pytestmark = pytest.mark.django_db

DAY = timedelta(days=1)


@pytest.fixture
def season(club):
    """From a month ago to a month ahead, whatever the date."""
    today, season = timezone.localdate(), club.seasons.get()
    seasons.edit(season, club.founder, "Summer", today - 30 * DAY, today + 30 * DAY, None)
    return season


def table_of(season):
    season.refresh_from_db()
    return [(line.rank, line.player_id, *line.totals) for line in standings.of_season(season)]


def night(club, *players):
    return play_event(started(list(players), club, games=1), in_order(*players))


@pytest.mark.parametrize(
    ("day", "first", "last"),
    [
        ("2020-02-29", "2020-01-01", "2020-03-31"),
        ("2020-07-01", "2020-07-01", "2020-09-30"),
        ("2020-12-31", "2020-10-01", "2020-12-31"),
    ],
)
def test_seasons_are_calendar_quarters(club, day, first, last):
    season = seasons.open_for(club, date.fromisoformat(day))
    assert (str(season.first_day), str(season.last_day)) == (first, last)


def test_a_missed_game_counts_as_nothing_and_a_void_one_is_left_out(club, season, ann, ben, cat):
    event = started([ann, ben], club)
    entries.enter(event, cat)
    play_game(event, in_order(ann, ben))
    play_event(event, in_order(cat, ben, ann))
    assert table_of(season) == [(1, cat.pk, 80, 1, 1), (2, ann.pk, 40, 0, 1), (2, ben.pk, 40, 0, 1)]
    first = event.tables.first()
    results.void(first, ann, "Ben lost his signal")
    assert table_of(season) == [(1, cat.pk, 80, 1, 1), (2, ben.pk, 60, 0, 1), (3, ann.pk, 0, 0, 1)]
    assert not first.match.voided
    results.restore(first, ann)
    assert table_of(season)[1][2] == 40


def test_a_staff_void_moves_the_standings_and_the_trophies_at_once(club, season, ann, ben):
    event = play_game(started([ann, ben], club), in_order(ann, ben))
    play_game(event, in_order(ann, ben))
    play_game(event, in_order(ben, ann))
    season = finish_season(club)
    assert [trophy.player for trophy in club.trophies.all()] == [ann, ann]
    for table in event.tables.all()[:2]:
        void_match(table.match)
    assert [trophy.player for trophy in club.trophies.all()] == [ben, ben]
    assert table_of(season) == [(1, ben.pk, 120, 1, 1), (2, ann.pk, 0, 0, 1)]


def test_an_aborted_match_gives_nothing_and_the_event_goes_on(club, ann, ben):
    event = started([ann, ben], club)
    rooms.abort_match(event.tables.get().match.room)
    assert sweep(event).seated == 2
    assert standings.of_event(event) == []
    assert [entrant.voided for entrant in event.entrants.all()] == [1, 1]


def test_an_event_that_one_person_played_gives_no_season_points_or_trophy(club, season, ann):
    play_event(started([ann], club, games=1, bots=True, seats=2), {ann: (1, 0)})
    assert (table_of(season), club.trophies.count()) == ([], 0)


def test_only_the_best_events_count_and_ties_go_by_events_won_then_played(club, season, ann, ben, cat):
    night(club, ann, ben, cat)
    night(club, cat, ben, ann)
    night(club, ann, cat)
    night(club, ben, cat)
    assert table_of(season) == [(1, ann.pk, 240, 2, 3), (2, ben.pk, 240, 1, 3), (3, cat.pk, 120, 1, 4)]
    seasons.edit(season, ann, "Summer", season.first_day, season.last_day, 1)
    assert table_of(season) == [(1, ann.pk, 120, 2, 3), (2, cat.pk, 120, 1, 4), (3, ben.pk, 120, 1, 3)]
    assert [night.counts for night in standings.of_season(season)[2].nights] == [False, False, True]


def test_an_event_started_early_belongs_to_the_season_of_its_scheduled_start(club, season, ann, ben):
    event = play_event(started([ann, ben], club, games=1, starts_in=31 * DAY))
    later = seasons.holding(club, event.day)
    assert (table_of(season), len(table_of(later))) == ([], 2)
    assert later.first_day == season.last_day + DAY
    with pytest.raises(Refused, match="overlap"):
        seasons.edit(season, ann, "Summer", season.first_day, later.first_day, None)


def test_a_finished_season_gives_a_trophy_is_fixed_and_is_followed_by_the_next(club, season, ann, ben):
    night(club, ben, ann)
    assert not season.trophies.exists()
    season = finish_season(club)
    assert season.trophies.get().player == ben
    assert seasons.holding(club, timezone.localdate()).first_day == timezone.localdate()
    with pytest.raises(Refused, match="has ended"):
        seasons.edit(season, ann, "Summer", season.first_day, season.last_day, 1)


def test_a_season_waits_for_a_night_that_runs_past_its_end(club, season, ann, ben):
    event = started([ann, ben], club, games=1)
    season = finish_season(club)
    assert not season.finished
    play_event(event, in_order(ann, ben))
    Season.objects.filter(pk=season.pk).update(due_at=timezone.now())
    seasons.finish_due()
    assert season.trophies.get().player == ann


def test_new_dates_move_an_events_points_between_seasons_and_lose_none(client, club, season, ann, ben):
    event, today = night(club, ben, ann), timezone.localdate()
    club.events.update(day=today - 10 * DAY)
    client.force_login(ann)
    path, fields = f"/seasons/{season.pk}/edit/", {"name": "Summer", "last_day": season.last_day}
    page = client.post(path, fields | {"first_day": today - DAY}, follow=True)
    assert "outside the new dates: 1" in page.text
    assert (table_of(season), event.trophies.get().player) == ([], ben)
    client.post(path, fields | {"first_day": today - 10 * DAY})
    assert table_of(season)[0] == (1, ben.pk, 120, 1, 1)


def test_a_season_that_opens_over_a_played_event_counts_it(club, season, ann, ben):
    event = night(club, ben, ann)
    seasons.edit(season, ann, "Summer", event.day + DAY, season.last_day, None)
    assert table_of(seasons.holding(club, event.day))[0] == (1, ben.pk, 120, 1, 1)
