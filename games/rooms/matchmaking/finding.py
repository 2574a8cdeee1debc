"""Finding rooms: by code, by player, and the public ones."""

import re
import unicodedata

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from accounts.spelling import ascii_digits
from games.models import Room, Seat
from games.models.room import AWAY_AFTER, CODE_LENGTH, IS_SLOW

LISTED = 8
LONGEST_INVITATION = 500

_LINK = re.compile(rf"/t/([a-z0-9]{{{CODE_LENGTH}}})(?![a-z0-9])", re.IGNORECASE | re.ASCII)


def read_code(text: str) -> str | None:
    """The code in what someone typed or pasted: any case, stray spaces, a link, a whole invitation."""
    if len(text) > LONGEST_INVITATION:
        return None
    text = ascii_digits(unicodedata.normalize("NFKC", text))
    if link := _LINK.search(text):
        return link[1].upper()
    code = "".join(filter(str.isalnum, text))
    return code.upper() if code.isascii() and len(code) == CODE_LENGTH else None


def people_in_room() -> QuerySet[Seat]:
    """A subquery for the people's seats of the outer query's room."""
    return Seat.objects.filter(room=OuterRef("pk"), player__isnull=False)


def rooms_of(player: Player) -> QuerySet[Room]:
    """The rooms in which a player is waiting or playing."""
    return Room.objects.filter(seats__player=player, closed_at=None, match__ended_at=None)


def with_seats(rooms: QuerySet[Room]) -> QuerySet[Room]:
    seats = Prefetch("seats", Seat.objects.select_related("player"))
    return rooms.select_related("match").prefetch_related(seats)


def public_tables() -> list[Room]:
    """The newest tables to join, then the newest to watch. A live one whose people are away is left out."""
    someone_here = Exists(people_in_room().filter(seen_at__gte=timezone.now() - AWAY_AFTER))
    tables = with_seats(Room.objects.filter(public=True, closed_at=None)).order_by("-pk")
    waiting = tables.filter(Q(someone_here) | Q(owner=None) | IS_SLOW, match=None)
    playing = tables.filter(someone_here, match__isnull=False, match__ended_at=None)
    return [*waiting[:LISTED], *playing[:LISTED]]
