import pytest

from games import rooms
from games.engine import CLASSIC
from games.models import Room, Ticket
from games.refusals import Refused
from games.rooms import Setup
from games.rooms.matchmaking import quick
from tests.factories import make_player
from tests.support.rooms import ago, names


def test_two_who_want_the_same_game_meet_at_a_public_timed_table(ann, ben):
    assert quick.ask(ann, "classic", 2).room is None
    room = quick.ask(ben, "classic", 2).room
    assert quick.search(ann).room == room
    assert (room.phase, Setup.of(room)) == ("playing", Setup(CLASSIC, 2, timer=15, public=True))
    assert room.match.participants.filter(rated=True).count() == 2


def test_a_double_tap_leads_to_the_table_just_found_unless_it_was_left(ann, ben):
    quick.ask(ann, "durban", 2)
    room = quick.ask(ben, "durban", 2).room
    assert quick.ask(ben, "durban", 2).room == room
    rooms.leave(room, ben)
    assert quick.ask(ben, "durban", 2).room is None


def test_those_who_want_different_games_do_not_meet():
    for preset, size in (("durban", 2), ("classic", 2), ("durban", 4)):
        quick.ask(make_player(), preset, size)
    assert not Room.objects.exists()


def test_a_table_of_four_waits_for_the_fourth():
    found = [quick.ask(make_player(), "durban", 4).room for _ in range(5)]
    assert [room and room.seats.count() for room in found] == [None, None, None, 4, None]


def test_asking_twice_keeps_one_place_and_meets_nobody(ann):
    first = quick.ask(ann, "durban", 2)
    second = quick.ask(ann, "durban", 2)
    assert (second.created_at, second.room) == (first.created_at, None)


def test_asking_for_another_game_leaves_the_first_queue(ann, ben):
    quick.ask(ann, "durban", 2)
    quick.ask(ann, "classic", 2)
    assert quick.ask(ben, "durban", 2).room is None


def test_nobody_is_seated_opposite_a_page_that_has_gone_quiet(ann, ben):
    quick.ask(ann, "durban", 2)
    Ticket.objects.update(seen_at=ago(seconds=9))
    assert quick.ask(ben, "durban", 2).room is None
    assert sorted(names(quick.search(ann).room)) == ["Ann", "Ben"]


def test_after_fifteen_seconds_bots_fill_the_seats_that_people_have_not(ann, ben):
    quick.ask(ann, "durban", 4)
    quick.ask(ben, "durban", 4)
    Ticket.objects.update(created_at=ago(seconds=10))
    with pytest.raises(Refused):
        quick.search(ann, with_bots=True)
    Ticket.objects.update(created_at=ago(seconds=15))
    assert quick.search(ann).room is None
    room = quick.search(ann, with_bots=True).room
    assert (room.seats.count(), room.seats.filter(player=None).count()) == (4, 2)
    assert quick.search(ben).room == room


def test_cancelling_leaves_the_queue(ann, ben):
    quick.ask(ann, "durban", 2)
    assert quick.cancel(ann) is None
    assert quick.ask(ben, "durban", 2).room is None


def test_cancelling_too_late_leads_to_the_table(ann, ben):
    quick.ask(ann, "durban", 2)
    room = quick.ask(ben, "durban", 2).room
    assert quick.cancel(ann).room == room
