import pytest

from games import live, rooms
from games.models import Match, Room
from games.models.time_control import DAY
from games.refusals import Refused
from games.rooms import Setup, housekeeping
from games.rooms.matchmaking.finding import public_tables
from games.rooms.turns import own_matches
from games.signals import turn_began
from games.standings import count_match
from tests.factories import make_match, make_player, make_room
from tests.support.rooms import ago, fresh, unseen
from tests.support.table import make_moves, play_until, position_of, seed_where


@pytest.fixture
def turns():
    turns = []

    def hear(match_id, seat, due, **_):
        turns.append((match_id, seat, due))

    turn_began.connect(hear)
    yield turns
    turn_began.disconnect(hear)


def test_a_slow_room_starts_when_its_last_seat_is_taken(ann, ben):
    room = make_room(ann, size=2, timer=DAY)
    unseen(room, ann, days=2)
    rooms.join(room, ben)
    assert fresh(room).phase == "playing"


def test_a_full_slow_room_waits_for_new_settings_to_be_confirmed(ann, ben):
    room = make_room(ann, ben, size=3, timer=DAY)
    rooms.change_settings(room, ann, Setup(size=2, timer=3 * DAY))
    assert fresh(room).phase == "waiting"
    rooms.confirm(room, ben)
    assert fresh(room).match.timer == 3 * DAY


def test_a_slow_room_never_passes_on_for_absence(ann, ben):
    room = make_room(ann, timer=DAY, public=True)
    unseen(room, ann, days=3)
    rooms.join(room, ben)
    housekeeping.transfer_ownership()
    assert fresh(room).owner == ann
    unseen(room, ben, days=1)
    assert public_tables() == [room]


@pytest.mark.parametrize(("days", "phase"), [(6, "waiting"), (8, "closed")])
def test_a_slow_room_waits_a_week(ann, days, phase):
    room = make_room(ann, timer=DAY, public=True)
    Room.objects.update(created_at=ago(days=days))
    unseen(room, ann, days=days)
    housekeeping.close_stale_rooms()
    assert fresh(room).phase == phase


def test_a_turn_is_signalled_once_even_if_it_starts_with_a_draw(turns, ann, ben):
    match = make_match(ann, ben, timer=DAY, seed=seed_where(lambda state: state.stock[0] == "JK"))
    make_moves(match, "draw")
    assert [seat for _, seat, _ in turns] == [0]
    make_moves(match, "pass")
    assert [seat for _, seat, _ in turns] == [0, 1]


def test_forced_moves_are_made_only_for_who_asked_and_are_no_absence(ann):
    keen = make_player(forced_moves=True)
    match = make_match(ann, keen, timer=DAY, preset="classic", seed="1" * 64)
    while not position_of(match).over:
        before = position_of(match).version
        play_until(match, lambda at, before=before: at.version > before)
    assert set(match.entries.filter(actor="forced").values_list("seat", flat=True)) == {1}
    match.entries.filter(seat=1, kind="move").update(actor="forced")
    Match.objects.update(sequence=None)
    count_match(match.pk)
    assert not match.participants.filter(absent=True).exists()


def test_games_that_await_you_come_first_most_urgent_first(ann, ben):
    waiting = make_room(ann, timer=DAY)
    theirs, in_three_days = make_match(ben, ann, timer=DAY), make_match(ann, ben, timer=3 * DAY)
    untimed, in_a_day = make_match(ann, bots=1), make_match(ann, ben, timer=DAY)
    games = own_matches(ann)
    assert [game.room for game in games if game.your_turn] == [
        m.room for m in (in_a_day, in_three_days, untimed)
    ]
    assert {game.room for game in games[3:]} == {waiting, theirs.room}


def test_a_slow_games_result_is_listed_until_it_is_seen_and_again_for_a_rematch(ann, ben):
    match = make_match(ann, ben, timer=DAY)
    live.play_out(match)
    assert [game.room.phase for game in own_matches(ann)] == ["over"]
    unseen(match.room, ann, seconds=0)
    assert own_matches(ann) == []
    rooms.rematch(match.room, ben)
    rooms.withdraw(match.room, ben)
    assert [game.room for game in own_matches(ann)] == [match.room]


def test_slow_games_have_a_limit_of_their_own(monkeypatch, ann):
    monkeypatch.setattr("games.rooms.room_limit.SLOW_MATCHES", 1)
    monkeypatch.setattr("games.rooms.room_limit.OPEN_ROOMS", 1)
    make_room(ann, timer=DAY)
    with pytest.raises(Refused, match="1 slow games"):
        make_room(ann, timer=DAY)
    assert rooms.play_now(ann).phase == "playing"
