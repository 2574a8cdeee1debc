"""The sweep that keeps a searching page's place in the quick match queue, so that it need not poll."""

import time

from django.utils import timezone

from games.live.worker import database
from games.live.worker.hub import Hub
from games.models import Ticket
from games.rooms.matchmaking import quick

# A searching page pings every two seconds.
HEARD_WITHIN = 4.0


async def keep_tickets(hub: Hub) -> None:
    """A ticket stays fresh for as long as its page's socket is heard from."""
    since = time.monotonic() - HEARD_WITHIN
    searching = [socket for topic in quick.TOPICS for socket in hub.sockets.following(topic)]
    if players := [socket.player_id for socket in searching if socket.heard_at > since]:
        tickets = Ticket.objects.filter(player__in=players, room=None)
        await database.mark_present(lambda: tickets.update(seen_at=timezone.now()))
