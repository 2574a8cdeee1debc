"""L28: an organiser pauses an online event."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import Player
from games.league.events import attendance, dealing, pausing, running, states
from games.league.membership import members
from games.league.models import Event
from games.live.messaging import presence
from games.live.play import log
from games.models.outage import Heartbeat, beat
from games.refusals import NotAllowed, Refused
from tests.factories import make_player
from tests.support.league import TIMES, make_event, play_game, play_table, shift, started, sweep

pytestmark = pytest.mark.django_db


def later(event, down=False, **length):
    beat()
    shift({model: names for model, names in TIMES.items() if down or model is not Heartbeat}, **length)
    passed = timedelta(**length)
    Event.objects.update(paused_at=F("paused_at") - passed, woken_at=F("woken_at") - passed)
    beat()
    return sweep(event)


def suspended(event):
    matches = [table.match for table in event.tables.filter(counted=False).exclude(match=None)]
    terms = [log.terms_of(match, list(match.participants.all())) for match in matches]
    return [log.catch_up(one).position.suspended for one in terms]


def minutes_left(event):
    return round((event.runs_out_at() - timezone.now()).total_seconds() / 60)


@pytest.fixture
def event(club, ann, ben, cat):
    return started([ann, ben, cat, make_player()], club, seats=2)


def test_archiving_its_club_lifts_the_pause_so_that_the_game_counts(event, club, ann):
    pausing.pause(event, ann)
    members.archive(club)
    assert (sweep(event).paused, suspended(event)) == (False, [False, False])
    assert (play_game(event).state, event.seated) == ("finished", 1)
    assert [entrant.played for entrant in event.entrants.all()] == [1] * 4


@pytest.mark.parametrize("down", [False, True], ids=["up", "outage"])
def test_the_cap_and_the_tables_stop_until_it_is_resumed(event, ann, down):
    later(event, minutes=5)
    for _ in range(2):
        pausing.pause(event, ann)
    later(event, down, minutes=90)
    assert (suspended(event), minutes_left(event), event.state) == ([True, True], 15, "playing")
    for _ in range(2):
        pausing.resume(event, ann)
    assert (suspended(sweep(event)), minutes_left(event)) == ([False, False], 15)
    kinds = list(event.tables.first().match.entries.values_list("kind", flat=True))
    assert kinds == ["deal", "suspend", "resume"]
    assert play_game(event).state == "break"


def test_the_sweep_finishes_what_a_killed_worker_began(event, ann, monkeypatch):
    for switch, expected in ((pausing.pause, True), (pausing.resume, False)):
        with monkeypatch.context() as killed:
            killed.setattr(pausing, "update_tables", lambda event: None)
            switch(event, ann)
        assert suspended(event) == [not expected] * 2
        assert suspended(sweep(event)) == [expected] * 2
        assert not event.tables_behind


def test_a_slow_worker_does_not_pause_tables_that_have_been_resumed(event, ann):
    pausing.pause(event, ann)
    slow = Event.objects.get(pk=event.pk)
    slow.tables_behind = True
    pausing.resume(event, ann)
    pausing.update_tables(slow)
    assert suspended(event) == [False, False]


def test_two_hours_end_it_and_only_finished_matches_count(event, ann):
    done, unfinished = event.tables.all()
    play_table(done)
    pausing.pause(event, ann)
    assert later(event, minutes=119).paused
    Event.objects.update(paused_at=F("paused_at") - timedelta(minutes=1), due_at=timezone.now())
    with pytest.raises(Refused, match="two hours"):
        pausing.resume(event, ann)
    assert (sweep(event).state, event.paused, event.end_reason) == ("finished", False, pausing.RAN_OUT)
    assert list(event.tables.void()) == [unfinished]
    assert sorted(event.entrants.values_list("played", "voided")) == [(0, 1), (0, 1), (1, 0), (1, 0)]
    assert event.trophies.exists()


@pytest.mark.parametrize("dealt", [0, 1])
def test_nothing_is_dealt_during_a_pause(club, ann, ben, cat, dealt):
    event = make_event(club, ann, ben, cat, make_player(), seats=2)
    states.start_now(event, ann)
    running.seat_game(event, list(attendance.to_seat(event)))
    if dealt:
        next(dealing.deal_tables(event))
    pausing.pause(event, ann)
    list(dealing.deal_tables(event))
    assert suspended(sweep(event)) == [True] * dealt
    later(event, hours=2)
    assert (event.state, event.tables.void().count()) == (("finished", 2) if dealt else ("cancelled", 0))


def test_after_a_long_pause_sleeping_phones_get_time_to_wake(club, ann, ben, cat):
    event = make_event(club, ann, ben, cat)
    states.start_now(event, ann)
    pausing.pause(event, ann)
    assert later(event, minutes=40).state == "waiting"
    pausing.resume(event, ann)
    presence.mark_seen([ann.pk, ben.pk])
    assert later(event, seconds=30).seated == 0
    Player.objects.filter(pk=cat.pk).update(seen_at=timezone.now())
    assert later(event, seconds=4).tables.get().seats.count() == 3


def test_a_break_stops_too(event, ann, settings):
    settings.PACE = 1
    pausing.pause(play_game(event), ann)
    assert later(event, minutes=30).state == "break"
    pausing.resume(event, ann)
    assert later(event, seconds=100).seated == 1
    assert later(event, seconds=30).seated == 2


def test_moving_to_a_hall_ends_the_pause(club, ann):
    event = make_event(club, ann)
    states.start_now(event, ann)
    pausing.pause(event, ann)
    Event.objects.update(in_hall=True)
    assert (sweep(event).paused, later(event, hours=3).state) == (False, "waiting")


def test_every_page_says_so_and_only_an_organiser_has_the_button(event, club, ann, ben, client):
    with pytest.raises(NotAllowed):
        pausing.pause(event, ben)
    own, table = event.get_absolute_url(), event.tables.first().match.room.get_absolute_url()
    pages = (own, f"{own}tv/", club.get_absolute_url(), table)
    client.force_login(ann)
    assert not any("Paused" in client.get(page).text for page in pages)
    assert f"{own}pause/" in client.get(table).text
    client.post(f"{own}pause/")
    assert all(f"{own}resume/" in client.get(page).text for page in (own, table))
    client.force_login(ben)
    for page in pages:
        text = client.get(page).text
        assert "Paused" in text, page
        assert f"{own}resume/" not in text


@pytest.mark.django_db(transaction=True)
def test_an_organiser_pauses_and_resumes_from_their_table(new_page, club, ann, ben):
    table = started([ann, ben], club, timer=60).tables.get()
    hers, his = new_page(player=ann), new_page(player=ben)
    for page in (hers, his):
        page.goto(table.match.room.get_absolute_url())
    # The strip is low, so a finger also lands under it.
    box = hers.get_by_role("button", name="Pause").bounding_box()
    hers.mouse.click(box["x"] + box["width"] / 2, box["y"] + 42)
    expect(his.locator("#suspended")).to_be_visible()
    expect(his.locator("#event-banner")).to_contain_text("Paused")
    hers.get_by_role("button", name="Resume").click()
    expect(his.locator("#event-banner")).to_contain_text("Ends in")
    expect(his.locator("#suspended")).to_have_count(0)
