"""Where a learner came from, and what their room has to tell them meanwhile."""

from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

from django.http import Http404, HttpRequest
from django.urls import resolve

from accounts.models import Player
from games.models import Room
from games.rooms.access import find_room
from games.rooms.learning import room_left_for_a_lesson
from games.rooms.locking import learners_topic
from games.web.visitor import own_path, visitor

LONGEST_PATH = 300


@dataclass(frozen=True)
class WayBack:
    path: str = ""
    room: Room | None = None  # the one at that path, or else one that keeps a seat for the learner

    @property
    def query(self) -> str:
        """What a lesson's addresses end in, to pass this on."""
        return f"?{urlencode({'back': self.path})}" if self.path else ""

    @property
    def to_the_room(self) -> bool:
        return self.room is not None and self.path == self.room.get_absolute_url()

    @property
    def topic(self) -> str:
        return learners_topic(self.room) if self.room else ""


class RoomNews(NamedTuple):
    words: str
    urgent: bool = True


def way_back(request: HttpRequest) -> WayBack:
    """From `?back=`, which is ignored unless it is a page of this site."""
    asked = request.GET.get("back", "")
    path = own_path(asked) if len(asked) <= LONGEST_PATH else ""
    try:
        page = resolve(urlsplit(path).path)
        if page.url_name == "room":
            return to_room(find_room(request, page.kwargs["code"]))
    except Http404:
        path = ""
    player = visitor(request)
    room = room_left_for_a_lesson(player) if player else None
    return to_room(room) if room and not path else WayBack(path, room)


def to_room(room: Room) -> WayBack:
    return WayBack(room.get_absolute_url(), room)


def news_from(room: Room, player: Player | None) -> RoomNews:
    people = list(room.seats.exclude(player=None))
    mine = next((seat for seat in people if player and seat.player_id == player.pk), None)
    if room.phase == "closed":
        return RoomNews("The room has closed", urgent=False)
    if room.phase == "over":
        return RoomNews("The match has ended", urgent=False)
    if room.phase == "playing":
        return RoomNews("Your match has started" if mine else "The match has started")
    if mine is None:
        return RoomNews("You have no seat yet", urgent=False)
    if not mine.ready:
        return RoomNews("The table needs you")
    others_here = any(seat != mine and not (seat.away or seat.learning) for seat in people)
    if room.start_asked_at or (others_here and room.owner_id == mine.player_id):
        return RoomNews("Your table is ready")
    if mine.learning or room.time_control.slow:
        return RoomNews("Your seat is kept", urgent=False)
    return RoomNews("Go back to keep your seat")
