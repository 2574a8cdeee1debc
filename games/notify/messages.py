"""What a notification says. It is composed just before each try at sending, so it is never out of date.

@composes(Kind.EVENT)
def starting(about: str, player: Player) -> Message | None: ...

tell(player_ids, Kind.EVENT, about=str(event.pk))  # from games.notify.jobs
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import TypeAlias

from accounts.models import Player
from games.notify.models import Kind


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

COMPOSERS: dict[str, Composer] = {}


def composes(kind: Kind) -> Callable[[Composer], Composer]:
    """A decorator for the function that words a kind. It returns None once there is nothing to say."""

    def register(composer: Composer) -> Composer:
        COMPOSERS[kind] = composer
        return composer

    return register
