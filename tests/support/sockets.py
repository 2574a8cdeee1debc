"""A table's socket, as a browser would open it."""

import json

from django.conf import settings
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from games.bench.reader import Reader
from games.live.address import socket_path
from games.live.messaging import alerts
from tests.support.browser import session_key

PATIENCE = 20


def alerts_of(player):
    """What any page of theirs would be told is waiting."""
    return alerts.pending([player.pk])[player.pk]


class TableSocket:
    """With no room, it is the socket of any other page."""

    def __init__(self, server, room, player=None, *, key=None, origin=None, path=None):
        self.key = key or (player and session_key(player))
        cookies = f"{settings.SESSION_COOKIE_NAME}={self.key}; {settings.CSRF_COOKIE_NAME}={'a' * 32}"
        self.connection = connect(
            server.ws_url + (path or (socket_path(room) if room else "/socket/")),
            origin=origin or server.url,
            additional_headers={"Cookie": cookies} if self.key else {},
            proxy=None,
            max_queue=None,
        ).__enter__()
        self.table = Reader()
        self.frames = []

    def close(self):
        self.connection.close()

    def next(self):
        self.frames.append(self.connection.recv(PATIENCE))
        self.table.read(self.frames[-1].encode())
        return self.frames[-1]

    def until(self, wanted):
        """The next frame that holds this text."""
        while wanted not in (frame := self.next()):
            pass
        return frame

    def until_version(self, moves):
        while self.table.version < moves:
            self.next()

    def send(self, action, **details):
        self.connection.send(json.dumps({"action": action, "match": self.table.match, **details}))

    def move(self, move=None, **details):
        self.send("move", **{"seen": self.table.version, "move": move or self.table.choose(), **details})

    def refusal(self):
        return self.until('<p id="refusal"')

    def drain(self):
        """The frames that were sent before now: a socket's messages are answered in order."""
        before = len(self.frames)
        self.send("ping")
        while self.next() != "pong":
            pass
        return self.frames[before:-1]

    def close_code(self):
        try:
            while True:
                self.next()
        except ConnectionClosed as closed:
            return closed.rcvd and closed.rcvd.code
