from typing import NamedTuple

from django.utils import timezone

from games.live.messaging import presence
from games.models import Ticket
from games.rooms.matchmaking.quick import QUIET_AFTER


class Headcount(NamedTuple):
    playing: int
    searching: int


def headcount() -> Headcount:
    """People who are at a match or in a queue now. Bots, and matches whose page is closed, do not count."""
    searching = Ticket.objects.filter(room=None, seen_at__gte=timezone.now() - QUIET_AFTER)
    return Headcount(presence.playing().values("player").distinct().count(), searching.count())
