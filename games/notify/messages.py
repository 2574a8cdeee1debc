"""Kinds of notification, and what one says. It is composed at each try at sending, so is never stale."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple, TypeAlias

from accounts.models import Player


@dataclass(frozen=True)
class Message:
    title: str
    # "{time}" stands for `time`, which a browser shows in its own zone. So names belong in the title.
    body: str
    # The page that it opens. A later message with the same path replaces it on the screen.
    path: str
    # After this it is no use, and a push service throws it away.
    until: datetime
    time: datetime | None = None
    # It is held back while the player is looking at this room.
    room_id: int | None = None


Composer: TypeAlias = Callable[[str, Player], Message | None]


class Offer(NamedTuple):
    """How a page asks a player to turn a kind on."""

    question: str
    detail: str
    # Other kinds that a yes turns on.
    includes: tuple[str, ...] = ()


class Kind(NamedTuple):
    # Its place in Settings.
    order: int
    # Stored with opt-ins and waiting jobs.
    name: str
    label: str
    compose: Composer
    offer: Offer | None


KINDS: dict[str, Kind] = {}


def kind(name: str, label: str, order: int, offer: Offer | None = None) -> Callable[[Composer], Composer]:
    """Register a kind. The function gets the `about` given to `tell`, and returns None if it is too late."""

    def register(compose: Composer) -> Composer:
        KINDS[name] = Kind(order, name, label, compose, offer)
        return compose

    return register
