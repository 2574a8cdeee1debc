"""The sweep that keeps a searching page's place in the quick match queue, so that it need not poll."""

import time

from django.utils import timezone

from games.live.worker import database
from games.live.worker.hub import Hub
from games.models import Ticket
from games.rooms.matchmaking import quick

# A searching page speaks every two seconds.
HEARD_WITHIN = 4.0


async def keep_tickets(hub: Hub) -> None:
    """A ticket stays fresh for as long as its page's socket is heard from."""
    since = time.monotonic() - HEARD_WITHIN
    searching = [socket for topic in quick.TOPICS for socket in hub.sockets.following(topic)]
    if players := [socket.player_id for socket in searching if socket.heard_at > since]:
        await database.mark_present(_keep, players)


def _keep(player_ids: list[int | None]) -> None:
    Ticket.objects.filter(player__in=player_ids, room=None).update(seen_at=timezone.now())
