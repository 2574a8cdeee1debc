"""Who may do what over a socket, and how much."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from websockets.exceptions import InvalidStatus

from accounts.models import Player
from games import rooms
from games.consumers import page
from games.live.tables.actions import SPECTATORS_A_TABLE
from games.live.worker.sockets import SIGNED_OUT, TRY_LATER, TURNED_AWAY
from games.models import Room
from tests.factories import make_match, make_player
from tests.support.browsing import Browsing
from tests.support.processes import wait_until
from tests.support.sockets import TableSocket

ACTIONS = {
    "move": {"seen": 0, "move": "draw"},
    "continue": {},
    "return": {},
    "stand-in": {},
    "react": {"reaction": "eish"},
    "hint": {},
}


@pytest.mark.parametrize("who", ["spectator", "stranger", "removed player"])
def test_someone_with_no_seat_can_do_nothing(join, ann, ben, who):
    cal = make_player()
    match = make_match(ann, ben, cal)
    if who == "removed player":
        rooms.expel(match.room, match.room.seats.get(player=cal).pk)
    entries = match.entries.count()
    socket = join(match, {"spectator": None, "stranger": make_player(), "removed player": cal}[who])
    assert 'id="hand"' not in socket.frames[0]
    for action, details in ACTIONS.items():
        socket.send(action, **details)
        assert "watching" in socket.refusal(), action
    assert match.entries.count() == entries


def test_a_player_cannot_act_for_another_seat(join, match, ben):
    socket = join(match, ben)
    for action in ("move", "continue", "return", "hint"):
        socket.send(action, seat=0, **ACTIONS[action])
    assert "isn’t your turn" in socket.drain()[0]
    assert match.entries.count() == 1


@pytest.mark.parametrize(
    "options", [{"origin": "http://127.0.0.1:1"}, {"origin": "null"}, {"path": "/socket/1.x/"}, {"path": "/"}]
)
def test_a_socket_from_another_origin_or_to_an_unsigned_room_is_refused(server, match, ann, options):
    with pytest.raises(InvalidStatus, match=r"HTTP 40[03]"):
        TableSocket(server, match.room, ann, **options)


def test_a_tab_whose_rooms_id_now_belongs_to_another_room_is_told_that_it_is_gone(server, match, ann):
    from_before_a_restore = Room(pk=match.room_id, code="222222")
    socket = TableSocket(server, from_before_a_restore, ann)
    assert socket.close_code() == TURNED_AWAY
    assert socket.frames == ['<p id="refusal">This room is gone.</p>']


def test_logging_out_closes_that_logins_sockets_and_no_others(server, join, match, ann):
    phone, laptop = join(match, ann), join(match, ann)
    assert Browsing(server, sessionid=phone.key).post("/accounts/logout/").status == 302
    assert phone.close_code() == SIGNED_OUT
    laptop.move("draw")
    laptop.until_version(1)


def test_deleting_an_account_signs_its_sockets_out_and_speaks_of_no_ban(server, join, match, ann):
    socket = join(match, ann)
    Player.objects.filter(pk=ann.pk).update(is_guest=True)  # who is asked for no password
    assert Browsing(server, sessionid=socket.key).post("/accounts/delete/").status == 302
    assert socket.close_code() == SIGNED_OUT
    assert "banned" not in "".join(socket.frames)


def test_a_flood_of_messages_closes_that_socket_alone(join, match, ann, ben):
    flooder, other = join(match, ben), join(match, ann)
    flooder.connection.socket.sendall(b"\x81\x82\0\0\0\0{}" * 2 * page.MESSAGE_BURST)
    assert flooder.close_code() == TRY_LATER
    assert "Too many messages" in flooder.frames[-1]
    other.move("draw")
    other.until_version(1)


def test_a_player_may_hold_only_so_many_sockets(join, match, ann):
    first = join(match, ann)
    for _ in range(page.SOCKETS_A_PLAYER - 1):
        assert 'id="hand"' in join(match, key=first.key).frames[0]
    extra = join(match, key=first.key)
    assert "Close some tabs" in extra.frames[0]
    assert extra.close_code() == TURNED_AWAY


def test_a_full_gallery_turns_spectators_away_but_not_players(join, match, ann):
    for _ in range(SPECTATORS_A_TABLE):
        assert 'id="pile"' in join(match).frames[0]
    assert join(match).close_code() == TURNED_AWAY
    assert 'id="hand"' in join(match, ann).frames[0]


def test_an_open_socket_marks_its_seat_as_seen(join, match, ann):
    match.room.seats.update(seen_at="2020-01-01T00:00Z")
    join(match, ann)
    wait_until(lambda: not match.room.seats.get(player=ann).away)
    assert match.room.seats.exclude(player=ann).get().away


values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8) | st.just("\0\ud800"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=4,
)
fields = dict.fromkeys(("seen", "move", "reaction", "by"), values)
actions = st.sampled_from([*ACTIONS, "sort"]) | values
oddities = ["[" * 4000, '{"a":' * 700, "9" * 4000, '{"action":"move","seen":1e999}', "", "\0"]


def test_arbitrary_frames_change_nothing_and_reach_nobody_else(server, join, match, ann, ben):
    other, key = join(match, ben), join(match, ann).key
    objects = st.fixed_dictionaries({"action": actions, "match": st.just(match.slug)}, optional=fields)
    frames = (objects | values).map(json.dumps) | st.text() | st.binary() | st.sampled_from(oddities)

    @settings(max_examples=15, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
    @given(st.lists(frames, min_size=20, max_size=40))
    def throw(batch):
        socket = TableSocket(server, match.room, key=key)
        socket.next()
        for frame in batch:
            socket.connection.send(frame)
        assert all(frame.startswith('<p id="refusal"') for frame in socket.drain())
        socket.close()

    logged = len(server.log)
    throw()
    assert match.entries.count() == 1
    assert other.drain() == []
    assert "ERROR" not in server.log[logged:]
