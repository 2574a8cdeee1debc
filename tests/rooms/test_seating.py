import pytest

from games import live, rooms
from games.refusals import NotAllowed, Refused
from games.rooms import Setup
from tests.factories import make_guest, make_match, make_player, make_room
from tests.support.rooms import fresh, names, seat_of


def test_joining_twice_takes_one_seat(ann, ben):
    room = make_room(ann)
    assert rooms.join(room, ben) == rooms.join(room, ben)
    assert names(room) == ["Ann", "Ben"]


def test_each_change_raises_the_version_that_open_pages_watch(ann, ben):
    room = make_room(ann)
    versions = [room.version]
    for change in (
        lambda: rooms.join(room, ben),
        lambda: rooms.add_bot(room, ann),
        lambda: rooms.change_settings(room, ann, Setup(timer=7)),
        lambda: rooms.confirm(room, ben),
        lambda: rooms.leave(room, ben),
        lambda: rooms.start(room, ann),
        lambda: rooms.close(room),
    ):
        change()
        versions.append(fresh(room).version)
    assert versions == sorted(set(versions))


def test_a_full_started_or_closed_room_takes_nobody(ann, ben):
    closed = make_room(ann)
    rooms.close(closed)
    for room, reason in (
        (make_room(ann, bots=1, size=2), "Every seat is taken"),
        (make_match(ann, bots=1).room, "already started"),
        (closed, "has closed"),
    ):
        with pytest.raises(Refused, match=reason):
            rooms.join(room, ben)


def test_a_removed_player_cannot_rejoin_but_one_who_left_can(ann, ben):
    room = make_room(ann, ben)
    rooms.leave(room, ben)
    rooms.remove(room, ann, rooms.join(room, ben).pk)
    with pytest.raises(Refused, match="removed"):
        rooms.join(room, ben)


def test_the_owner_cannot_remove_themselves_or_a_seat_of_another_room(ann, ben):
    room, other = make_room(ann), make_room(ben)
    with pytest.raises(NotAllowed):
        rooms.remove(room, ann, seat_of(room, ann).pk)
    with pytest.raises(Refused, match="already empty"):
        rooms.remove(room, ann, seat_of(other, ben).pk)
    assert (names(room), names(other)) == (["Ann"], ["Ben"])


def test_each_bot_has_its_own_level_and_a_name_to_match(ann):
    room = make_room(ann, size=3)
    first, second = rooms.add_bot(room, ann, "easy"), rooms.add_bot(room, ann, "easy")
    rooms.set_bot_level(room, ann, second.pk, "hard")
    assert names(room) == ["Ann", first.name, "Mamba"]
    with pytest.raises(Refused, match="Every seat"):
        rooms.add_bot(room, ann)
    with pytest.raises(Refused, match="Only a bot"):
        rooms.set_bot_level(room, ann, seat_of(room, ann).pk, "hard")
    assert sorted(sitter.bot_level for sitter in rooms.start(room, ann).participants.all()) == [
        "",
        "easy",
        "hard",
    ]


def test_a_room_closes_when_its_last_person_leaves(ann):
    room = make_room(ann, bots=2)
    rooms.leave(room, ann)
    assert (fresh(room).phase, names(room)) == ("closed", [])


def test_leaving_a_live_match_places_the_leaver_last(ann, ben):
    match = make_match(ann, ben, bots=1)
    rooms.leave(match.room, ann)
    assert fresh(match.room).owner == ben
    live.play_out(match)
    assert match.participants.get(player=ann).place == 3


def test_the_last_person_leaving_a_live_match_does_not_abort_it(ann):
    match = make_match(ann, bots=1)
    rooms.leave(match.room, ann)
    match.refresh_from_db()
    assert not match.aborted
    assert match.entries.filter(kind="leave", seat=0).exists()


def test_someone_with_no_seat_cannot_leave_or_confirm(ann):
    room = make_room(ann)
    for act in (rooms.leave, rooms.confirm, rooms.rematch, rooms.reopen):
        with pytest.raises(NotAllowed):
            act(room, make_guest())


def test_staff_remove_a_player_in_mid_match_but_not_a_bot(ann, ben):
    match = make_match(ann, ben, bots=1)
    room = match.room
    rooms.expel(room, seat_of(room, ben).pk)
    assert match.entries.filter(kind="leave", seat=1, actor="admin").exists()
    assert list(room.removed.all()) == [ben]
    with pytest.raises(Refused, match="bot"):
        rooms.expel(room, seat_of(room, None).pk)


def test_a_room_made_by_staff_belongs_to_the_first_to_sit_down(ann):
    room = rooms.create(None, Setup())
    rooms.join(room, ann)
    rooms.join(room, make_player())
    assert fresh(room).owner == ann


def test_closing_a_room_aborts_its_match_once(ann):
    match = make_match(ann, bots=1)
    assert [rooms.close(match.room), rooms.close(match.room)] == [True, False]
    match.refresh_from_db()
    assert match.aborted
    assert match.entries.filter(kind="abort").count() == 1
