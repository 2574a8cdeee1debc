import pytest

from tests.factories import make_match
from tests.support.sockets import TableSocket


@pytest.fixture
def join(server):
    """Opens a socket to a match's table, and reads the whole table from it."""
    opened = []

    def open_socket(match, player=None, **options):
        opened.append(TableSocket(server, match.room, player, **options))
        opened[-1].next()
        return opened[-1]

    yield open_socket
    for socket in opened:
        socket.close()


@pytest.fixture
def match(server, ann, ben):
    """Ann is on turn, and has no timer."""
    return make_match(ann, ben, seed="1" * 64)
