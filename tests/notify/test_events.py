from datetime import timedelta

import pytest
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from games.league.events import schedule, states
from games.league.models import Entrant
from tests.support.jobs import run_jobs
from tests.support.league import make_club, make_event, sweep, wait

SOON = "Card night is about to start"


@pytest.fixture
def phone(ben, browser_of, subscribe):
    return subscribe(browser_of(ben), kinds=["event"])


@pytest.fixture
def event(ann, ben, phone):
    return make_event(make_club(ann, ben), ann, ben)


def put_off(event):
    schedule.edit(event, event.club.founder, timezone.now() + timedelta(hours=2))


def test_an_entrant_is_told_once_shortly_before_and_again_if_it_is_put_off(event, phone):
    wait(event, minutes=45)
    run_jobs()
    assert phone.titles == []
    wait(event, minutes=6)
    run_jobs()
    assert (phone.titles, phone.pushes[0].message["path"]) == ([SOON], event.get_absolute_url())
    put_off(event)
    wait(event, minutes=115)
    run_jobs()
    states.start_now(event, event.club.founder)
    run_jobs()
    assert phone.titles == [SOON, SOON]


def test_an_early_start_is_told_to_whoever_is_not_seated(event, phone, ann, ben, browser_of, subscribe):
    states.start_now(event, ann)
    run_jobs()
    assert phone.titles == ["Card night has started"]

    second = make_event(event.club, ann, ben)
    schedule.cancel(event, ann)
    states.start_now(second, ann)
    assert sweep(second).seated == 1
    run_jobs()
    assert len(phone.pushes) == 1


@pytest.mark.parametrize(
    "change",
    [
        put_off,
        lambda event: schedule.cancel(event, event.club.founder),
        lambda event: Entrant.objects.update(withdrawn=True),
    ],
)
def test_what_changes_before_the_job_runs_is_not_told(event, phone, change):
    wait(event, minutes=51)
    change(event)
    assert run_jobs() >= 2
    assert phone.pushes == []


def test_the_offer_is_made_to_entrants_of_an_event_that_is_not_yet_near(event, ann, browser_of):
    client = browser_of(ann)
    assertContains(client.get(event.get_absolute_url()), "Notify me")
    wait(event, minutes=51)
    assertNotContains(client.get(event.get_absolute_url()), "Notify me")
