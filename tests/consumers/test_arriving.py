"""One socket that goes from page to page."""

from games.consumers import page
from games.live.address import socket_path
from games.live.worker.sockets import TURNED_AWAY
from tests.factories import make_match
from tests.support.sockets import TableSocket


def arrive(socket, room=None):
    socket.send("arrive", address=socket_path(room).split("/")[2] if room else "", by="suit")
    socket.until("arrived")


def test_a_socket_hears_only_the_table_that_it_is_at(server, join, match, ann, ben):
    socket, mover = TableSocket(server, None, ben), join(match, ann)
    arrive(socket, match.room)
    assert 'data-me="1"' in socket.next()
    arrive(socket, make_match(ann, bots=1).room)
    assert 'id="hand"' not in socket.next()
    mover.move("draw")
    mover.until_version(1)
    assert socket.drain() == []
    arrive(socket)
    socket.move("draw")
    assert "no action that this page knows" in socket.refusal()
    socket.close()


def test_a_wrong_address_is_refused_and_the_socket_stays_at_its_table(join, match, ann):
    socket = join(match, ann)
    socket.send("arrive", address=f"{match.room.pk}-{match.room.code}.x", by="suit")
    assert "not a table’s address" in socket.refusal()
    socket.move("draw")
    socket.until_version(1)


def test_arriving_counts_towards_the_limit_on_tables(server, join, match, ann):
    socket = TableSocket(server, None, ann)
    for _ in range(page.SOCKETS_A_PLAYER):
        join(match, key=socket.key)
    arrive(socket, match.room)
    assert socket.close_code() == TURNED_AWAY
