"""Real threads on the real database, let go at the same instant."""

from functools import partial

import pytest

from games import rooms
from games.models import Match, Participant, Room, Ticket
from games.models.room import Side
from games.refusals import Refused
from games.rooms import Setup, housekeeping
from games.rooms.matchmaking import quick
from tests.factories import make_finished_match, make_match, make_player, make_room
from tests.support.races import at_once
from tests.support.rooms import ago, fresh

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True, params=range(2))
def _twice():
    """A race can go either way."""


def refusals(results):
    return sum(isinstance(result, Refused) for result in results)


def test_of_five_who_want_the_last_seat_one_gets_it(ann):
    room = make_room(ann, size=2)
    people = [partial(rooms.join, fresh(room), make_player()) for _ in range(4)]
    assert refusals(at_once(*people, partial(rooms.add_bot, room, ann))) == 4
    assert room.seats.count() == 2


def test_of_four_who_want_one_side_two_get_it():
    people = [make_player() for _ in range(4)]
    room = make_room(*people, partners=True)
    assert refusals(at_once(*(partial(rooms.choose_side, fresh(room), one, Side.ONE) for one in people))) == 2
    assert room.seats.filter(side=Side.ONE).count() == 2


def test_a_double_tap_on_start_deals_once(ann):
    room = make_room(ann, bots=1)
    assert refusals(at_once(*(partial(rooms.start, fresh(room), ann) for _ in range(3)))) == 2
    assert Match.objects.count() == 1


def test_joining_or_leaving_as_the_match_starts_leaves_no_seat_without_a_hand(ann, ben):
    room = make_room(ann, ben, bots=1)
    at_once(
        partial(rooms.start, fresh(room), ann),
        partial(rooms.join, fresh(room), make_player()),
        partial(rooms.leave, fresh(room), ben),
    )
    match = fresh(room).match
    left = match.entries.filter(kind="leave").values("seat")
    playing = match.participants.exclude(seat__in=left)
    assert sorted(sitter.name for sitter in playing) == sorted(seat.name for seat in room.seats.all())


def test_a_match_never_starts_on_settings_that_were_not_confirmed(ann, ben):
    room = make_room(ann, ben, timer=60)
    change = partial(rooms.change_settings, fresh(room), ann, Setup(timer=7))
    assert refusals(at_once(change, partial(rooms.start, room, ann))) == 1
    assert not Match.objects.filter(timer=7)


def test_two_asking_for_a_rematch_at_once_get_one(ann, ben):
    room = make_finished_match(ann, ben).room
    at_once(*(partial(rooms.rematch, fresh(room), player) for player in (ann, ben)))
    assert (fresh(room).phase, Match.objects.count()) == ("playing", 2)


@pytest.mark.parametrize(("people", "size"), [(2, 2), (4, 4)])
def test_people_asking_for_a_quick_match_at_the_same_instant_meet(people, size):
    at_once(*(partial(quick.ask, make_player(), "durban", size) for _ in range(people)))
    assert Room.objects.get().seats.exclude(player=None).count() == people


def test_in_a_rush_everyone_gets_exactly_one_table():
    people = [make_player() for _ in range(8)]
    at_once(*(partial(quick.ask, player, "durban", 2) for player in people))
    assert sorted(Participant.objects.values_list("player", flat=True)) == [player.pk for player in people]


def test_two_filling_with_bots_at_once_share_a_table(ann, ben):
    for player in (ann, ben):
        quick.ask(player, "durban", 4)
    Ticket.objects.update(created_at=ago(seconds=20))
    first, second = at_once(*(partial(quick.search, player, with_bots=True) for player in (ann, ben)))
    assert first.room == second.room == Room.objects.get()


def test_several_workers_closing_rooms_close_each_once():
    stale, live = make_room(public=True), make_match(bots=1).room
    Room.objects.update(created_at=ago(hours=1))
    stale.seats.update(seen_at=ago(hours=1))
    closing = [partial(rooms.close, fresh(live)) for _ in range(2)]
    assert at_once(housekeeping.close_stale_rooms, housekeeping.close_stale_rooms, *closing).count(True) == 1
    assert fresh(stale).version == stale.version + 1
