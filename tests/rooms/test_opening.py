from dataclasses import replace

import pytest

from games import rooms
from games.engine import CLASSIC, DURBAN
from games.models import Room
from games.refusals import NotAllowed, Refused
from games.rooms import Setup
from games.rooms.choosing.setup import BadSetup
from games.rooms.matchmaking.finding import rooms_of
from games.rooms.room_limit import OPEN_ROOMS
from tests.factories import make_finished_match, make_match, make_player, make_room
from tests.support.rooms import fresh, names, seat_of


def test_a_new_room_waits_with_its_creator_seated_as_owner(ann):
    room = rooms.create(ann, Setup(CLASSIC, size=9, timer=30))
    assert (room.phase, room.owner, names(room)) == ("waiting", ann, ["Ann"])
    assert Setup.of(fresh(room)) == Setup(CLASSIC, size=9, timer=30)


def test_a_code_that_is_taken_is_drawn_again(ann, monkeypatch):
    letters = iter("A" * 12 + "B" * 6)
    monkeypatch.setattr("games.models.room.secrets.choice", lambda _: next(letters))
    assert [rooms.create(ann, Setup()).code for _ in range(2)] == ["AAAAAA", "BBBBBB"]


def test_play_now_deals_an_untimed_private_durban_table_with_three_bots(ann):
    match = rooms.play_now(ann).match
    assert (match.rules, match.timer, match.public) == (DURBAN, None, False)
    assert sorted(sitter.bot_level for sitter in match.participants.all()) == ["", *["normal"] * 3]
    assert match.entries.count() == 1


def test_the_largest_table_gets_eleven_bots_with_different_names(ann):
    room = rooms.play_now(ann, CLASSIC, 12, "hard")
    assert len(set(names(room))) == 12
    assert room.seats.filter(bot_level="hard").count() == 11


@pytest.mark.parametrize(
    ("settings", "blamed"),
    [({"size": 13}, "size"), ({"size": 1}, "size"), ({"timer": None, "public": True}, "timer")],
)
def test_a_table_that_cannot_be_is_refused_with_the_setting_at_fault(settings, blamed):
    with pytest.raises(BadSetup) as refusal:
        Setup(DURBAN, **settings)
    assert refusal.value.settings == (blamed,)


def test_after_a_change_of_settings_the_others_must_confirm(ann, ben):
    room = make_room(ann, ben)
    rooms.change_settings(room, ann, Setup(replace(DURBAN, jokers=False), timer=None))
    assert fresh(room).changed == ["jokers"]
    with pytest.raises(Refused, match="Waiting for Ben to confirm"):
        rooms.start(room, ann)
    rooms.confirm(room, ben)
    assert not rooms.start(room, ann).rules.jokers


def test_changes_pile_up_until_everyone_has_confirmed(ann, ben):
    room = make_room(ann, ben)
    rooms.change_settings(room, ann, Setup(timer=7))
    rooms.change_settings(room, ann, Setup(size=3, timer=7))
    assert room.changed == ["timer", "size"]
    rooms.confirm(room, ben)
    rooms.change_settings(room, ann, Setup(size=3, timer=7, public=True))
    assert room.changed == ["public"]


def test_saving_the_same_settings_asks_nobody_again(ann, ben):
    room = make_room(ann, ben)
    rooms.change_settings(room, ann, Setup.of(room))
    assert seat_of(room, ben).ready


def test_nobody_agrees_to_settings_that_they_have_not_seen(ann, ben):
    room, cat = make_room(ann, ben), make_player()
    seen = Setup.of(room).fingerprint
    rooms.change_settings(room, ann, Setup(timer=7))
    with pytest.raises(Refused, match="just changed"):
        rooms.confirm(room, ben, seen)
    assert not rooms.join(room, cat, seen).ready


def test_fewer_seats_send_bots_away_but_never_people(ann, ben):
    room = make_room(ann, bots=2)
    rooms.join(room, ben)
    rooms.change_settings(room, ann, Setup(size=2))
    assert names(room) == ["Ann", "Ben"]
    with pytest.raises(BadSetup, match="3 people are seated"):
        rooms.change_settings(make_room(ann, ben, make_player()), ann, Setup(size=2))


def test_only_the_owner_changes_settings_and_only_before_the_start(ann, ben):
    with pytest.raises(NotAllowed):
        rooms.change_settings(make_room(ann, ben), ben, Setup())
    with pytest.raises(Refused, match="already started"):
        rooms.change_settings(make_match(ann, ben).room, ann, Setup())


def test_play_now_again_and_again_retires_the_oldest_game_against_bots(ann, ben):
    shared, daily = make_match(ann, ben).room, make_match(ann, bots=1).room
    Room.objects.filter(pk=daily.pk).update(source="daily")
    first, *_ = [rooms.play_now(ann, size=2) for _ in range(OPEN_ROOMS)]
    assert rooms_of(ann).count() == OPEN_ROOMS
    assert (fresh(first).phase, fresh(first).match.aborted) == ("closed", True)
    assert fresh(shared).phase == fresh(daily).phase == "playing"


def test_past_the_limit_on_rooms_a_player_can_neither_open_nor_join_one(ann, ben):
    make_finished_match(ann, bots=1)
    mine = [make_room(ann) for _ in range(OPEN_ROOMS)]
    with pytest.raises(Refused, match=f"{OPEN_ROOMS} rooms"):
        make_room(ann)
    with pytest.raises(Refused, match=f"{OPEN_ROOMS} rooms"):
        rooms.join(make_room(ben), ann)
    assert not Room.objects.exclude(closed_at=None)
    rooms.leave(mine[0], ann)
    assert make_room(ann).phase == "waiting"
