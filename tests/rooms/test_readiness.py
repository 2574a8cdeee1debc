"""The one rule for who is dealt in, by every way into a match."""

import time
from types import SimpleNamespace

import pytest

from accounts.models import Player
from games import live, rooms
from games.friends import friendships
from games.live.worker.hub import Hub
from games.models import Match, Note, Room, Ticket
from games.models.source import QUICK
from games.models.time_control import DAY
from games.players.guests import merge_guest
from games.refusals import Refused
from games.rooms import Setup
from games.rooms.dealing.awaiting import deal_or_lapse
from games.rooms.dealing.readiness import is_there
from games.rooms.matchmaking import quick
from games.rooms.turns import own_matches
from tests.factories import make_finished_match, make_guest, make_match, make_player, make_room
from tests.support.rooms import ago, fresh, looking, names, seat_of, unseen


def phase_after_a_sweep(room):
    deal_or_lapse()
    return fresh(room).phase


def test_start_waits_for_someone_who_has_stepped_away_and_deals_as_they_return(ann, ben):
    room = make_room(ann, ben, timer=15)
    unseen(room, ben, seconds=15)
    assert rooms.start(room, ann) is None
    assert phase_after_a_sweep(room) == "waiting"
    looking(room, ben)
    assert phase_after_a_sweep(room) == "playing"


@pytest.mark.parametrize("since", ["owner gone", "settings", "leaver", "block", "too long"])
def test_a_start_that_waited_is_not_dealt_once_things_have_changed(ann, ben, since):
    cat = make_player()
    room = make_room(ann, ben, cat, timer=15)
    unseen(room, ben, seconds=15)
    rooms.start(room, ann)
    {
        "owner gone": lambda: unseen(room, ann, seconds=15),
        "settings": lambda: rooms.change_settings(room, ann, Setup(timer=7)),
        "leaver": lambda: rooms.leave(room, cat),
        "block": lambda: friendships.block(cat, ben),
        "too long": lambda: Room.objects.update(start_asked_at=ago(minutes=3)),
    }[since]()
    looking(room, ben)
    assert phase_after_a_sweep(room) == "waiting"


def test_someone_long_gone_is_left_out_of_a_timed_match_and_told(ann, ben):
    room = make_room(ann, ben, bots=1, timer=15)
    unseen(room, ben, minutes=3)
    assert not rooms.start(room, ann).participants.filter(player=ben).exists()
    assert "without you" in Note.objects.get(player=ben).text


def test_someone_who_was_to_be_left_out_but_is_back_is_dealt_in(ann, ben):
    room = make_room(ann, ben, bots=1, timer=15)
    assert rooms.start(room, ann, without=[seat_of(room, ben).pk]).participants.count() == 3


@pytest.mark.parametrize("timer", [None, DAY])
def test_with_no_clock_to_lose_on_a_seat_is_kept_for_someone_away(ann, ben, timer):
    room = make_room(ann, ben, timer=timer)
    unseen(room, ben, minutes=3)
    assert rooms.start(room, ann).participants.count() == 2


@pytest.mark.parametrize("timer", [15, None])
def test_a_rematch_waits_for_its_sender_and_lapses_if_they_stay_away(ann, ben, timer):
    room = make_finished_match(ann, ben, timer=timer).room
    rooms.rematch(room, ann)
    unseen(room, ann, seconds=15)
    rooms.rematch(room, ben)
    assert phase_after_a_sweep(room) == "over"
    unseen(room, ann, minutes=3)
    deal_or_lapse()
    looking(room, ann)
    assert phase_after_a_sweep(room) == "over"
    rooms.rematch(room, ann)
    assert fresh(room).phase == "playing"


def test_a_rematch_is_dealt_as_its_sender_comes_back(ann, ben):
    room = make_finished_match(ann, ben, timer=15).room
    rooms.rematch(room, ann)
    unseen(room, ann, seconds=15)
    rooms.rematch(room, ben)
    looking(room, ann)
    assert phase_after_a_sweep(room) == "playing"


def test_having_been_there_before_a_restart_is_not_being_there(ann, monkeypatch):
    room = make_room(ann, timer=15)
    looking(room, ann)
    monkeypatch.setattr(Hub, "running", SimpleNamespace(health=SimpleNamespace(last_outage_at=time.time())))
    assert not is_there(seat_of(room, ann))
    looking(room, ann)
    assert is_there(seat_of(room, ann))


def test_being_dealt_in_at_one_timed_table_ends_what_was_asked_at_others(ann, ben):
    over, waiting = make_finished_match(ann, ben, timer=15).room, make_room(ben, ann, bots=1, timer=15)
    rooms.rematch(over, ann)
    quick.ask(ann, "durban", 2)
    make_match(ann, bots=1, timer=15)

    assert quick.ask(make_player(), "durban", 2).room is None
    assert quick.search(ann) is None
    assert not Ticket.objects.filter(player=ann).exists()
    rooms.rematch(over, ben)
    assert (phase_after_a_sweep(over), seat_of(over, ann).ready) == ("over", False)
    assert not rooms.start(waiting, ben).participants.filter(player=ann).exists()


def test_someone_at_a_timed_table_can_still_choose_another(ann, ben):
    room = make_room(ben, ann, timer=15)
    make_match(ann, bots=1, timer=15)
    rooms.confirm(room, ann)
    assert rooms.start(room, ben).participants.count() == 2


def test_no_table_is_dealt_to_someone_who_was_banned_after_being_chosen(ann, ben):
    Player.objects.filter(pk=ben.pk).update(is_active=False)
    with pytest.raises(rooms.NotDealt) as refusal:
        rooms.deal_table([ann, ben], Setup(), QUICK)
    assert (refusal.value.player_ids, Room.objects.count()) == ({ben.pk}, 0)


def test_a_slow_game_that_fills_up_does_not_assume_that_its_owner_agrees(ann, ben):
    room = make_room(ann, size=2, timer=DAY)
    rooms.change_settings(room, None, Setup(size=2, timer=3 * DAY))
    rooms.join(room, ben)
    assert fresh(room).phase == "waiting"
    assert rooms.start(room, ann)


def test_someone_blocked_cannot_offer_or_force_another_slow_game(ann, ben):
    room = make_finished_match(ann, ben, size=3, timer=DAY).room
    Room.objects.update(size=2)
    rooms.rematch(room, ann)
    friendships.block(ann, ben)
    rooms.rematch(room, ben)
    looking(room, ann)
    assert own_matches(ann) == []
    Match.objects.update(ended_at=ago(hours=1))
    rooms.reopen(room, ben)
    rooms.leave(room, ben)
    rooms.join(room, ben)
    assert (room.matches.count(), own_matches(ann)) == (1, [])


def test_whoever_blocked_a_newcomer_is_asked_again(ann, ben):
    room = make_room(ann, size=2, timer=DAY)
    friendships.block(ann, ben)
    rooms.join(room, ben)
    assert fresh(room).phase == "waiting"
    rooms.confirm(room, ann)
    assert fresh(room).phase == "playing"


def test_a_blocked_player_gets_no_match_by_sitting_down_as_a_guest_and_logging_in(ann, ben):
    guest = make_guest()
    friendships.block(ann, ben)
    room = make_room(ann, guest, size=3, timer=DAY)
    merge_guest(guest, ben)
    rooms.join(room, make_player("Cat"))
    assert (names(room), fresh(room).phase) == (["Ann", "Ben", "Cat"], "waiting")


@pytest.mark.parametrize("action", [rooms.rematch, rooms.reopen])
def test_what_was_tapped_under_one_result_does_not_land_on_the_next(ann, action):
    first = make_finished_match(ann, bots=1)
    room = first.room
    rooms.rematch(room, ann)
    live.play_out(room.match)
    with pytest.raises(Refused, match="moved on"):
        action(room, ann, first.slug)
    assert (fresh(room).phase, room.matches.count()) == ("over", 2)
