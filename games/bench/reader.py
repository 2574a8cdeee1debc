"""Reads a seat's position from the HTML on its socket, and chooses a move."""

import re

_MATCH = re.compile(rb'data-match="(\w+)"')
_STATUS = re.compile(rb'<p id="status" data-phase="(\w+)"(?: data-version="(\d+)")?( data-my-turn)?')
_PLAYABLE = re.compile(rb'data-card="(\w+)"[^>]*? data-playable( data-names-suit)?')
_HAND = b'<div id="hand"'


class Reader:
    def __init__(self) -> None:
        self.match = ""
        self.version = -1
        self.my_turn = False
        self.over = False
        self._hand = b""

    def read(self, frame: bytes) -> bool:
        """Says whether the frame showed a position."""
        status = _STATUS.search(frame)
        if status is None or status[2] is None:
            return False
        if status.start() and (match := _MATCH.search(frame)):
            self.match = match[1].decode()
        self.over, self.version, self.my_turn = status[1] == b"over", int(status[2]), bool(status[3])
        start = frame.find(_HAND)
        if start >= 0:
            self._hand = frame[start : frame.index(b"</div>", start)]
        return True

    @property
    def cards(self) -> int:
        return self._hand.count(b"<button")

    def choose(self) -> str:
        """The first card that fits, with a call in case one is due."""
        card = _PLAYABLE.search(self._hand)
        return f"play {card[1].decode()}{' suit H' if card[2] else ''} call" if card else "draw"
