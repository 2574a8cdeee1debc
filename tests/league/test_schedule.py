from datetime import time, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.apps import apps
from django.core import serializers
from django.core.management import call_command
from django.utils import timezone

from games.league.events import entries, schedule, states
from games.league.membership import clubs, cup, members
from games.league.models import Club, Event
from games.refusals import NotAllowed, Refused
from tests.factories import make_guest
from tests.support.league import make_club, make_event, started, wait
from tests.support.results import staff

pytestmark = pytest.mark.django_db

WEEK = timedelta(days=7)


def next_night(club):
    return club.events.get(state="scheduled")


def test_a_weekly_night_keeps_its_time_when_the_clocks_change(ann):
    club, london = make_club(ann, time_zone="Europe/London"), ZoneInfo("Europe/London")
    make_event(club, weekly=True, starts_at=club.moment(timezone.localdate() + WEEK, time(19, 30)))
    starts = []
    for _ in range(35):
        starts.append(next_night(club).starts_at)
        schedule.cancel(next_night(club), ann)
    assert {start.astimezone(london).time() for start in starts} == {time(19, 30)}
    assert {start.hour for start in starts} == {18, 19}


def test_starting_early_affects_one_night_and_entries_do_not_carry_over(club, ann, ben):
    event = started([ann, ben], club, weekly=True, starts_in=timedelta(days=3))
    assert next_night(club).starts_at == event.starts_at + WEEK
    assert not next_night(club).entrants.exists()


@pytest.mark.parametrize("every_night", [False, True])
def test_an_edit_is_to_this_night_or_to_all(club, ann, every_night):
    event = make_event(club, weekly=True)
    first, later = event.starts_at, event.starts_at + timedelta(days=1, hours=1)
    schedule.edit(event, ann, later, every_night=every_night, games=5)
    assert (next_night(club).starts_at, next_night(club).games) == (later, 5)
    schedule.cancel(event, ann)
    expected = (later + WEEK, 5) if every_night else (first + WEEK, 3)
    assert (next_night(club).starts_at, next_night(club).games) == expected


def test_cancelling_all_from_a_night_that_is_waiting_cancels_the_next_too(club, ann):
    event = started([ann], club, weekly=True)
    for _ in range(2):
        schedule.cancel(event, ann, every_night=True)
    assert [night.state for night in club.events.all()] == ["cancelled"] * 2
    assert not club.series.exists()


def test_a_change_of_zone_moves_weekly_nights_only(club, ann):
    weekly, once = (make_event(club, weekly=repeat, starts_in=WEEK) for repeat in (True, False))
    clubs.edit(club, ann, time_zone="UTC")
    assert Event.objects.get(pk=weekly.pk).starts_at == weekly.starts_at + timedelta(hours=2)
    assert Event.objects.get(pk=once.pk).starts_at == once.starts_at


def test_an_event_that_has_started_cannot_be_edited_or_cancelled(club, ann, ben):
    event = started([ann, ben], club)
    with pytest.raises(Refused, match="already started"):
        schedule.edit(event, ann, event.starts_at, games=1)
    with pytest.raises(Refused, match="Stop it instead"):
        schedule.cancel(event, ann)


def test_an_event_is_full_at_its_limit(club, ann, ben, cat, monkeypatch):
    monkeypatch.setattr(entries, "MOST_ENTRANTS", 2)
    event = make_event(club, ann, ben)
    with pytest.raises(Refused, match="full"):
        entries.enter(event, cat)
    entries.withdraw(event, ben)
    entries.enter(event, cat)


class TestTheCup:
    @pytest.fixture
    def site_club(self):
        return Club.objects.get(of_the_site=True)

    def test_every_site_has_one_on_friday_at_seven(self, site_club):
        night = next_night(site_club)
        local = timezone.localtime(night.starts_at)
        assert (f"{local:%A %H:%M}", night.games, night.timer, night.bots, night.rules.preset) == (
            "Friday 19:00",
            3,
            15,
            True,
            "durban",
        )
        assert site_club.open

    def test_a_night_that_nobody_attends_leaves_no_trace(self, site_club):
        night = next_night(site_club)
        wait(wait(night, seconds=(night.starts_at - timezone.now()).total_seconds()), minutes=15)
        assert site_club.events.get().starts_at == night.starts_at + WEEK

    def test_only_staff_run_it_and_a_stopped_cup_stays_stopped(self, site_club, ann):
        entries.enter(next_night(site_club), ann)
        with pytest.raises(NotAllowed):
            states.start_now(next_night(site_club), ann)
        members.leave(site_club, ann)
        assert site_club.archived_at is None
        schedule.cancel(next_night(site_club), staff("change_club"), every_night=True)
        cup.found()
        assert not site_club.events.filter(state="scheduled").exists()

    def test_names_need_differ_only_within_an_event_and_there_is_no_limit_on_members(
        self, site_club, monkeypatch
    ):
        monkeypatch.setattr(members, "MOST_MEMBERS", 1)
        first, second = make_guest("Sam"), make_guest("Sam")
        entries.enter(next_night(site_club), first)
        members.join(site_club, second)
        with pytest.raises(Refused, match="in this event has that name"):
            entries.enter(next_night(site_club), second)
        schedule.cancel(next_night(site_club), staff("change_club"))
        assert entries.enter(next_night(site_club), second).player.name == "Sam"


def test_a_site_that_is_loaded_into_a_new_database_has_one_cup(db, tmp_path):
    Club.objects.all().delete()
    night = cup.found().events.get()
    rows = [row for model in apps.get_app_config("league").get_models() for row in model.objects.all()]
    (tmp_path / "site.json").write_text(serializers.serialize("json", rows), "utf-8")
    Club.objects.all().delete()
    cup.found()
    call_command("loaddata", tmp_path / "site.json", verbosity=0)
    assert list(Event.objects.all()) == [night]
