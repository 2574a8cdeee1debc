"""A seat is kept while its player takes a lesson, and not for ever."""

import pytest

from games import rooms
from games.models import Room
from games.models.bulletin import Bulletin
from games.models.time_control import DAY
from games.rooms.dealing.awaiting import deal_or_lapse
from games.rooms.housekeeping import transfer_ownership
from games.rooms.learning import begin_lesson, still_learning
from games.rooms.locking import learners_topic
from tests.factories import make_room
from tests.support.rooms import ago, fresh, looking, names, seat_of, unseen

pytestmark = pytest.mark.django_db


def learning_for(room, player, minutes):
    """As if the lesson had been open for that long, and its page had just said so."""
    begin_lesson(player)
    room.seats.filter(player=player).update(learning_since=ago(minutes=minutes))
    unseen(room, player, minutes=minutes)
    still_learning(player)


@pytest.mark.parametrize("timer", [15, None])
def test_a_start_waits_out_a_lesson_and_deals_on_the_return(ann, ben, browser, timer):
    room = make_room(ann, ben, bots=1, timer=timer)
    learning_for(room, ben, minutes=5)
    # Even with the room open in another window.
    looking(room, ann, ben)
    assert rooms.start(room, ann) is None
    Room.objects.update(start_asked_at=ago(minutes=4))
    deal_or_lapse()
    assert fresh(room).phase == "waiting"
    assert "in a lesson" in browser(ann).get(room.get_absolute_url()).text

    browser(ben).get(room.get_absolute_url())
    deal_or_lapse()
    assert fresh(room).match.participants.filter(player=ben).exists()


def test_an_owner_keeps_the_room_for_a_lesson_and_no_longer(ann, ben):
    room = make_room(ann, ben, timer=15)
    learning_for(room, ann, minutes=9)
    transfer_ownership()
    assert fresh(room).owner == ann
    learning_for(room, ann, minutes=13)
    transfer_ownership()
    assert fresh(room).owner == ben


@pytest.mark.parametrize("closed_the_lesson", [False, True])
def test_a_lesson_that_drags_on_or_is_closed_keeps_no_seat(ann, ben, closed_the_lesson):
    room = make_room(ann, ben, bots=1, timer=15)
    learning_for(room, ben, minutes=4 if closed_the_lesson else 13)
    if closed_the_lesson:
        unseen(room, ben, minutes=3)
    assert rooms.start(room, ann)
    assert "Ben" not in names(room)


def test_another_lesson_does_not_start_the_time_again(ann, ben):
    room = make_room(ann, ben, timer=15)
    learning_for(room, ben, minutes=11)
    looking(room, ben)
    begin_lesson(ben)
    assert not seat_of(room, ben).learning


def test_the_owner_may_start_without_a_learner_whose_page_is_told(ann, ben):
    room = make_room(ann, ben, bots=1, timer=15)
    begin_lesson(ben)
    assert not Bulletin.objects.filter(topic=learners_topic(room)).exists()
    assert rooms.start(room, ann, without=[seat_of(room, ben).pk])
    assert Bulletin.objects.filter(topic=learners_topic(room)).exists()


def test_a_lesson_keeps_no_seat_that_was_left_long_ago_or_is_slow(ann, ben):
    old, slow = make_room(ann, ben, timer=15), make_room(ann, ben, timer=DAY)
    unseen(old, ben, hours=1)
    begin_lesson(ben)
    assert seat_of(old, ben).away
    assert not seat_of(old, ben).learning
    assert not seat_of(slow, ben).learning
