"""An event deals only to those who are there: after an outage, beside another event, at the last moment."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection
from django.utils import timezone

from accounts.models import Player
from games import live
from games.league.events import attendance, dealing, entries, running, schedule, states
from games.league.membership import members
from games.league.models import Event
from games.league.points import results
from games.live.messaging import presence
from games.models import Match, Note
from games.models.outage import Heartbeat, beat
from games.players.bans import ban
from games.players.deletion import delete_account
from games.players.guests import merge_guest
from tests.factories import make_guest, make_match, make_player
from tests.support.hall import give_result, seated_in_a_hall
from tests.support.league import (
    EVENT_TIMES,
    TIMES,
    make_club,
    make_event,
    play_game,
    seated,
    shift,
    started,
    sweep,
    wait,
)

pytestmark = pytest.mark.django_db


def power_cut(times=TIMES, **length):
    beat()
    shift(times, **length or {"hours": 2})
    beat()


def later(event, **length):
    """The site is up all the while."""
    shift({model: names for model, names in TIMES.items() if model is not Heartbeat}, **length)
    return sweep(event)


def come_back(event, *players):
    presence.mark_seen([player.pk for player in players])
    return later(event, seconds=4)


def seated_but_not_dealt(players, club=None, **plan):
    event = make_event(club or make_club(), *players, **plan)
    states.start_now(event, event.club.founder)
    running.seat_game(event, list(attendance.to_seat(event)))
    return event


def dealt(event):
    return [{sat.player for sat in table.match.participants.all()} for table in event.tables.all()]


@pytest.fixture
def four():
    return [make_player() for _ in range(4)]


@pytest.fixture
def in_a_break(four, settings):
    settings.PACE = 1
    return play_game(started(four, make_club(open=True)))


@pytest.mark.parametrize("times", [TIMES, {Event: EVENT_TIMES, Heartbeat: ("at",)}], ids=["all", "event"])
def test_it_waits_for_all_who_were_there_and_then_goes_on_at_once(in_a_break, four, times, client):
    event = in_a_break
    entries.enter(event, never_came := make_player())
    Player.objects.filter(pk=never_came.pk).update(seen_at=timezone.now() - timedelta(days=1))
    for player in four[1:]:
        entries.get_ready(event, player, 2)
    power_cut(times)
    assert (sweep(event).state, event.entrants.filter(ready_for=2).count()) == ("waiting", 0)
    page = client.get(event.get_absolute_url()).text
    assert "The site was down" in page
    assert 'data-left="89' in page
    assert come_back(event, *four[:3]).seated == 1
    assert seated(come_back(event, four[3]), 2) == [set(four)]


def test_nothing_is_dealt_before_a_heartbeat_has_recorded_the_outage(in_a_break):
    beat()
    shift(TIMES, hours=2)
    assert sweep(in_a_break).seated == 1
    assert not in_a_break.over


def test_when_the_wait_is_over_those_who_returned_play(in_a_break, four):
    power_cut()
    assert later(sweep(in_a_break), minutes=14).seated == 1
    assert come_back(in_a_break, *four[:2]).seated == 1
    assert seated(later(in_a_break, minutes=1), 2) == [set(four[:2])]


@pytest.mark.parametrize("returning", [0, 1])
def test_if_too_few_return_it_ends_on_the_results_that_it_has(in_a_break, four, returning):
    power_cut()
    assert not later(come_back(in_a_break, *four[:returning]), minutes=14).over
    assert (later(in_a_break, minutes=1).state, Match.objects.count()) == ("finished", 1)
    assert sum(entrant.points for entrant in in_a_break.entrants.all()) == 24


def test_a_second_cut_during_the_wait_forgets_nobody(in_a_break, four):
    power_cut()
    later(sweep(in_a_break), minutes=10)
    power_cut(minutes=30)
    assert later(come_back(in_a_break, *four[:2]), minutes=4).seated == 1
    assert seated(come_back(in_a_break, *four), 2) == [set(four)]


def test_a_cut_across_the_start_waits_for_every_entrant(four):
    event = make_event(make_club(), *four)
    later(event, minutes=30)
    power_cut(minutes=50)
    assert come_back(event, *four[:3]).state == "waiting"
    assert seated(come_back(event, four[3])) == [set(four)]


def test_entrants_are_told_of_a_night_that_the_site_missed(four):
    event = make_event(make_club(), *four)
    power_cut()
    assert sweep(event).state == "cancelled"
    assert Note.objects.filter(text__contains="site was down").count() == 4


@pytest.mark.parametrize("tables_dealt", [0, 1])
def test_a_cut_between_seating_and_dealing_deals_to_nobody_who_is_away(four, tables_dealt):
    event = seated_but_not_dealt(four, seats=2)
    for table in event.tables.all()[:tables_dealt]:
        dealing._deal(event, table, list(table.seats.all()))
    power_cut()
    later(sweep(event), minutes=1)
    assert Match.objects.count() == tables_dealt
    assert set.union(*dealt(come_back(event, *four))) == set(four)
    assert (event.seated, Match.objects.count()) == (1, 2)


def test_the_cap_stands_still_until_everyone_is_back_at_their_table(four):
    event = later(started(four, games=1), minutes=19)
    power_cut()
    assert later(sweep(event), minutes=10).state == "playing"
    match = Match.objects.get()
    for seat in range(4):
        number = match.entries.count()
        match.entries.create(number=number, kind="return", seat=seat, actor="player", at=time.time())
    assert later(event, seconds=50).state == "playing"
    assert later(event, seconds=11).state == "finished"


def test_a_game_that_nobody_returns_to_is_the_last(four):
    event = later(started(four), minutes=19)
    power_cut()
    assert not later(sweep(event), minutes=15).tables.get().match.ended_at
    live.abort(Match.objects.get())
    assert (sweep(event).state, Match.objects.count()) == ("finished", 1)


def test_a_game_far_from_its_cap_forgets_who_was_ready(four):
    event = wait(started(four), seconds=5)
    entries.get_ready(event, four[0], 2)
    wait(sweep(event), seconds=5)
    power_cut(minutes=3)
    list(running.sweep())
    assert not event.entrants.filter(ready_for=2)


def test_a_short_outage_is_given_back_and_pages_have_time_to_reconnect(four):
    event = make_event(make_club(), *four, games=1)
    later(event, minutes=59)
    presence.mark_seen([player.pk for player in four])
    power_cut(seconds=90)
    assert sweep(event).state == "waiting"
    assert later(event, seconds=31).state == "playing"
    power_cut(seconds=90)
    assert later(event, minutes=19).state == "playing"
    assert later(event, minutes=1).state == "finished"


GOING = {
    "removed": lambda event, player: entries.remove(event.entrants.get(player=player), event.club.founder),
    "expelled": lambda event, player: members.remove(event.club.member(player), event.club.founder),
    "withdrawn": entries.withdraw,
    "sitting out": entries.sit_out,
    "banned": lambda event, player: ban(player),
    "deleted": lambda event, player: delete_account(player),
    "merged": lambda event, player: merge_guest(player, event.entrants.last().player),
}


@pytest.mark.parametrize("go", GOING.values(), ids=GOING)
def test_someone_who_goes_between_seating_and_dealing_is_not_dealt_in(four, go):
    guest = make_guest("Sam")
    event = seated_but_not_dealt([guest, *four[:3]], seats=2)
    go(event, guest)
    assert dealt(sweep(event)) == [set(four[:3])]


def test_someone_left_alone_waits_or_once_others_are_playing_gets_a_bot(four):
    pair = seated_but_not_dealt(four[:2])
    entries.withdraw(pair, four[0])
    assert (sweep(pair).state, pair.seated, pair.tables.count()) == ("waiting", 0, 0)
    schedule.cancel(pair, pair.club.founder)
    event = seated_but_not_dealt(four, seats=2)
    first = event.tables.first()
    dealing._deal(event, first, list(first.seats.all()))
    gone, left = seated(event)[1]
    entries.withdraw(event, gone)
    assert dealt(sweep(event))[1] == {left, None}


@pytest.mark.parametrize(
    ("timer", "people", "looking", "absent"),
    [(15, 2, True, True), (15, 2, False, False), (15, 1, True, False), (None, 2, True, False)],
    ids=["playing", "walked away", "only bots", "untimed"],
)
def test_someone_busy_in_an_ordinary_timed_match_is_absent(four, timer, people, looking, absent):
    busy, friend, *others = four
    match = make_match(*[busy, friend][:people], bots=1, timer=timer)
    match.room.seats.update(looked_at=timezone.now() if looking else None)
    assert dealt(started([busy, *others])) == [set(others if absent else [busy, *others])]


IN_THE_HALL = {
    "playing": lambda table: None,
    "result in": give_result,
    "void": lambda table: results.void(table, table.event.club.founder, "A misdeal"),
    "gone home": lambda table: table.event.entrants.update(in_the_hall=False),
    "an hour on": lambda table: shift({Event: ["since"]}, minutes=61),
}


@pytest.mark.parametrize("case", IN_THE_HALL)
def test_someone_at_a_table_in_a_hall_is_absent_online(four, case):
    busy, *others = four
    hall = seated_in_a_hall([busy, *(make_player() for _ in range(3))], seats=2)
    IN_THE_HALL[case](hall.tables.get(seats__entrant__player=busy))
    assert dealt(started(four)) == [set(others if case == "playing" else four)]


def test_two_events_that_are_seated_at_once_deal_nobody_in_twice(four):
    first, second = seated_but_not_dealt(four[:2], games=1), seated_but_not_dealt(four[1:])
    assert (dealt(sweep(first)), dealt(sweep(second))) == ([set(four[:2])], [set(four[2:])])
    play_game(first)
    assert seated(play_game(second), 2) == [set(four[1:])]


@pytest.mark.django_db(transaction=True)
def test_nor_do_two_workers(four):
    events = [seated_but_not_dealt(four), seated_but_not_dealt(four)]
    together = Barrier(2)

    def work(event):
        with closing(connection):
            together.wait()
            list(dealing.deal_tables(event))

    with ThreadPoolExecutor() as workers:
        list(workers.map(work, events))
    assert sorted(sweep(event).state for event in events) == ["playing", "waiting"]
    assert Match.objects.count() == 1


@pytest.mark.parametrize("other_in_hall", [False, True])
@pytest.mark.parametrize("in_hall", [False, True])
def test_entering_tells_of_a_clash(client, club, ann, in_hall, other_in_hall):
    make_event(club, ann, name="Same time", in_hall=other_in_hall)
    make_event(club, ann, name="Much later", in_hall=other_in_hall, starts_in=timedelta(hours=6))
    # By then, three games would be over online but not in a hall.
    starts_in = timedelta(minutes=180 if other_in_hall else 90)
    event = make_event(make_club(open=True), in_hall=in_hall, starts_in=starts_in)
    client.force_login(ann)
    page = client.post(f"/events/{event.pk}/enter/", follow=True).text
    assert page.count("This clashes with") == page.count("Same time") == 1
    assert ("a seat at both" in page) == (in_hall or other_in_hall)
