"""The sockets that are open in this worker."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from hashlib import sha256
from typing import TypeVar

Key = TypeVar("Key")

# Close codes that the page acts on.
SIGNED_OUT = 4001  # a table's page reloads
TURNED_AWAY = 4003  # it shows the reason and stays away
TRY_LATER = 4013  # it reconnects


def login_of(session_key: str) -> str:
    """Identifies a session in a notice without leaking its key."""
    return sha256(session_key.encode()).hexdigest()


class Socket(ABC):
    """One open page, as live play sees it."""

    player_id: int | None = None
    session_key = ""
    auth_hash = ""  # the player's when it opened
    heard_at = 0.0  # by time.monotonic()
    for_table = False  # its page is a room's
    topics: frozenset[str] = frozenset()

    def sign_out(self) -> None:
        self.hang_up(SIGNED_OUT, "You are no longer logged in.")

    @abstractmethod
    def show(self, frame: str) -> None:
        """Send a frame without waiting."""

    @abstractmethod
    def hang_up(self, code: int, reason: str) -> None: ...


class Sockets:
    def __init__(self) -> None:
        self._by_player: dict[int | None, set[Socket]] = {}
        self._by_topic: dict[str, set[Socket]] = {}

    def __iter__(self) -> Iterator[Socket]:
        return (socket for sockets in self._by_player.values() for socket in sockets)

    def of(self, player_id: int | None) -> list[Socket]:
        return list(self._by_player.get(player_id, ()))

    def add(self, socket: Socket) -> None:
        self._by_player.setdefault(socket.player_id, set()).add(socket)

    def following(self, topic: str) -> list[Socket]:
        return list(self._by_topic.get(topic, ()))

    def follow(self, socket: Socket, topic: str) -> None:
        socket.topics |= {topic}
        self._by_topic.setdefault(topic, set()).add(socket)

    def discard(self, socket: Socket) -> None:
        _discard(self._by_player, socket.player_id, socket)
        for topic in socket.topics:
            _discard(self._by_topic, topic, socket)
        socket.topics = frozenset()


def _discard(index: dict[Key, set[Socket]], key: Key, socket: Socket) -> None:
    sockets = index.get(key, set())
    sockets.discard(socket)
    if not sockets:
        index.pop(key, None)
