"""Clubs that nobody attends."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.league.events import entries, running, weekly
from games.league.models import Club, Event
from games.league.signals import event_starting
from games.models import Note
from tests.support.league import make_club, make_event, play_table, sweep, wait

pytestmark = pytest.mark.django_db


def test_a_real_night_takes_each_step_ahead_of_500_idle_ones(club, ann, ben):
    event, idle = make_event(club, ann, ben, games=2), make_club()
    now = timezone.now() - timedelta(seconds=1)
    times = {"starts_at": now, "deadline": now, "due_at": now, "day": now.date()}
    Event.objects.bulk_create(Event(club=idle, **event.plan(), **times) for _ in range(500))
    Event.objects.filter(pk=event.pk).update(deadline=timezone.now(), due_at=timezone.now())
    told = []

    def listen(event, **_):
        told.append(event)

    event_starting.connect(listen)
    for game in (1, 2):
        list(running.sweep())
        play_table(event.tables.get(game=game))
    list(running.sweep())
    event_starting.disconnect(listen)
    assert (club.events.get().state, told) == ("finished", [event])
    assert idle.events.filter(state="waiting").count() == 3 * running.IDLE_PER_SWEEP


def start_next(club):
    night = club.events.get(state="scheduled")
    return wait(night, seconds=(night.deadline - timezone.now()).total_seconds())


def pass_empty(club, nights):
    for _ in range(nights):
        wait(start_next(club), minutes=15)


def test_a_series_that_nobody_attends_pauses_and_is_resumed_in_one_tap(client, club, ann):
    first = make_event(club, weekly=True)
    pass_empty(club, weekly.PAUSE_AFTER)
    assert not club.events.exclude(state="cancelled")
    assert "is paused" in Note.objects.get(player=ann).text
    client.force_login(ann)
    assert "Resume it" in client.get(club.get_absolute_url()).text
    for _ in range(2):
        client.post(f"/clubs/{club.slug}/resume/", {"series": first.series_id})
    assert club.events.get(state="scheduled").day == first.day + timedelta(weeks=weekly.PAUSE_AFTER)
    pass_empty(club, weekly.PAUSE_AFTER)
    client.post(f"/clubs/{club.slug}/resume/", {"series": first.series_id, "drop": ""})
    assert not club.series.exists()


def test_one_latecomer_keeps_a_series_going(club, ben):
    make_event(club, weekly=True)
    pass_empty(club, weekly.PAUSE_AFTER - 1)
    entries.enter(night := start_next(club), ben)
    wait(sweep(night), minutes=15)
    pass_empty(club, weekly.PAUSE_AFTER - 1)
    assert club.events.filter(state="scheduled").count() == 1
    assert not Note.objects.exists()


def test_the_cup_never_pauses():
    club = Club.objects.get(of_the_site=True)
    pass_empty(club, weekly.PAUSE_AFTER + 1)
    assert club.events.get().state == "scheduled"
