"""People on real sockets, who play from the HTML that browsers get and remember all that they saw."""

import contextlib
import html
import json
import re
import threading
from typing import NamedTuple

from websockets import WebSocketException
from websockets.sync.client import connect

from games.bench.reader import Reader
from games.live.address import socket_path
from tests.support.browser import session_key

THINK_SECONDS = 0.6
# As a person would tap again.
AGAIN_SECONDS = 1

IN_A_ROUND = re.compile(r'<p id="status"[^>]* data-turn=')
HAND = re.compile(r'<div id="hand".*?</div>')
CARD = re.compile(r'data-card="(\w+)"')
TOP = re.compile(r'<div id="pile"><span data-card="(\w+)"')
REFUSAL = re.compile(r'<p id="refusal">(.*?)</p>')


class Sighting(NamedTuple):
    moves: int
    top: str
    hand: tuple[str, ...]


class Person(threading.Thread):
    def __init__(self, participant, servers, home, playing):
        super().__init__(daemon=True)
        self.match, self.seat = participant.match, participant.seat
        self.servers, self.home = servers, home
        self.cookie = f"sessionid={session_key(participant.player)}"
        self.playing, self.thinks = playing, THINK_SECONDS
        self.doubling = False  # the next move goes through both workers
        self.screen, self.hand, self.top = Reader(), (), None
        self.furthest, self.setbacks = 0, []
        self.sightings, self.sent, self.refusals, self.doubled = set(), set(), [], 0
        self.leaving = threading.Event()

    @property
    def finished(self):
        return self.screen.over

    @property
    def on_turn(self):
        return self.screen.my_turn

    def run(self):
        """Like a proxy, falls back on another worker while its own is down, and then goes home."""
        worker = self.home
        while not self.finished and not self.leaving.wait(0.1):
            with contextlib.suppress(OSError, WebSocketException), self._connect(worker) as socket:
                self._stay(socket, worker)
            self.screen.my_turn = False
            worker = (worker + 1) % len(self.servers)

    def _connect(self, worker):
        server = self.servers[worker % len(self.servers)]
        if not server.ready:
            raise ConnectionRefusedError
        url, headers = server.ws_url + socket_path(self.match.room), {"Cookie": self.cookie}
        return connect(url, origin=server.url, additional_headers=headers, proxy=None, close_timeout=1)

    def _stay(self, socket, worker):
        patience = self.thinks
        while not self.finished and not self.leaving.is_set():
            if worker != self.home and self.servers[self.home].ready:
                return
            try:
                self._see(socket.recv(patience))
                patience = self.thinks if self.on_turn else AGAIN_SECONDS
            except TimeoutError:
                if self.playing and self.on_turn:
                    self._move(socket, worker)
                patience = AGAIN_SECONDS

    def _see(self, frame):
        self.refusals += map(html.unescape, REFUSAL.findall(frame))
        if hand := HAND.search(frame):
            self.hand = tuple(sorted(CARD.findall(hand[0])))
        if top := TOP.search(frame):
            self.top = top[1]
        if self.screen.read(frame.encode()):
            if self.screen.version < self.furthest:
                self.setbacks.append((self.furthest, self.screen.version))
            self.furthest = max(self.furthest, self.screen.version)
            if IN_A_ROUND.search(frame):
                self.sightings.add(Sighting(self.screen.version, self.top, self.hand))

    def _move(self, socket, worker):
        seen, move = self.screen.version, self.screen.choose()
        message = json.dumps({"action": "move", "match": self.match.slug, "seen": seen, "move": move})
        self.sent.add((seen, move))
        if not self.doubling:
            socket.send(message)
            return
        self.doubling = False
        with self._connect(worker + 1) as twin:
            twin.recv(10)
            twin.send(message)
            socket.send(message)
            self.doubled += 1
            twin.recv(10)
