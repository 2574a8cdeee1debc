import pytest

from games import live, rooms
from games.models import Room, Ticket
from games.rooms import Setup, housekeeping
from games.rooms.matchmaking import quick
from tests.factories import make_finished_match, make_match, make_player, make_room
from tests.support.rooms import ago, fresh, names, seat_of, unseen


def owner_after_chore(room):
    housekeeping.transfer_ownership()
    return fresh(room).owner


def phase_after_idling(room, **span):
    Room.objects.filter(pk=room.pk).update(created_at=ago(**span))
    room.seats.update(seen_at=ago(**span))
    housekeeping.close_stale_rooms()
    return fresh(room).phase


def test_a_minute_in_a_chat_app_costs_nothing(ann, ben):
    room = make_room(ann, ben)
    unseen(room, ann, seconds=110)
    assert owner_after_chore(room) == ann
    assert fresh(room).version == room.version


def test_after_two_minutes_the_room_passes_on_and_returns_with_its_creator(ann, ben):
    room = make_room(ann, ben, make_player())
    unseen(room, ann, seconds=121)
    assert owner_after_chore(room) == ben
    assert "Ann" in names(room)
    assert fresh(room).version > room.version
    unseen(room, ann, seconds=0)
    assert owner_after_chore(room) == ann


def test_the_room_passes_over_others_who_are_away_and_never_to_a_bot(ann, ben):
    room, cat = make_room(ann, ben, bots=1), make_player()
    unseen(room, ann, ben, minutes=5)
    assert owner_after_chore(room) == ann
    rooms.join(room, cat)
    assert owner_after_chore(room) == cat


def test_a_creator_who_is_back_after_the_start_does_not_get_the_room(ann, ben):
    room = make_room(ann, ben)
    unseen(room, ann, minutes=3)
    housekeeping.transfer_ownership()
    rooms.start(room, ben)
    unseen(room, ann, seconds=0)
    assert owner_after_chore(room) == ben


def test_a_creator_who_took_long_over_the_settings_can_still_save_them(ann, ben):
    room = make_room(ann, ben)
    unseen(room, ann, minutes=3)
    housekeeping.transfer_ownership()
    rooms.change_settings(room, ann, Setup(timer=60))
    assert (fresh(room).owner, fresh(room).timer) == (ann, 60)


def test_a_stand_in_owner_cannot_bar_the_creator(ann, ben):
    room = make_room(ann, ben)
    unseen(room, ann, minutes=3)
    housekeeping.transfer_ownership()
    rooms.remove(room, ben, seat_of(room, ann).pk)
    rooms.join(room, ann)
    assert fresh(room).owner == ann


@pytest.mark.parametrize(
    ("public", "minutes", "phase"),
    [(True, 29, "waiting"), (True, 31, "closed"), (False, 11 * 60, "waiting"), (False, 13 * 60, "closed")],
)
def test_a_room_that_nobody_looks_at_closes(public, minutes, phase):
    assert phase_after_idling(make_room(bots=1, public=public), minutes=minutes) == phase


def test_one_person_looking_keeps_an_old_room_open(ann, ben):
    room = make_room(ann, ben)
    Room.objects.update(created_at=ago(days=2))
    unseen(room, ann, days=2)
    housekeeping.close_stale_rooms()
    assert fresh(room).phase == "waiting"


def test_a_live_match_is_never_stale_but_an_ended_one_is():
    assert phase_after_idling(make_match(bots=1).room, days=6) == "playing"
    assert phase_after_idling(make_finished_match(bots=1).room, days=1) == "closed"


def test_a_room_that_everyone_left_closes_once_the_bots_have_finished(ann):
    match = make_match(ann, bots=1)
    rooms.leave(match.room, ann)
    live.play_out(match)
    housekeeping.close_stale_rooms()
    assert (fresh(match.room).phase, fresh(match.room).match.aborted) == ("closed", False)


def test_an_empty_room_made_by_staff_waits_for_its_players():
    room = rooms.create(None, Setup(public=True))
    assert phase_after_idling(room, minutes=5) == "waiting"
    assert phase_after_idling(room, minutes=31) == "closed"


def test_old_tickets_are_dropped(ann, ben):
    quick.ask(ann, "durban", 4)
    quick.ask(ben, "durban", 4)
    Ticket.objects.filter(player=ann).update(seen_at=ago(minutes=11))
    housekeeping.drop_old_tickets()
    assert Ticket.objects.get().player == ben
