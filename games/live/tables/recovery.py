"""Sweeps that recover from a lost notice or a dead worker, by comparing memory with the database."""

import time
from collections.abc import Sequence

from django.contrib.sessions.models import Session

from accounts.models import Player
from games.live.play import log
from games.live.tables import snapshot
from games.live.tables.table import TAKE_OVER
from games.live.worker import database
from games.live.worker.hub import Hub
from games.live.worker.sockets import Socket
from games.models import Match


async def check_tables(hub: Hub) -> None:
    """Evict idle tables from the cache, reload stale ones, and take over those that are overdue."""
    for table in [table for table in hub.tables.values() if table.idle]:
        table.retire()
        del hub.tables[table.room_id]
    for tables in database.chunks(list(hub.tables.values())):
        stored = await database.read(snapshot.stored, [table.room_id for table in tables])
        for table in tables:
            if table.room_id not in stored or stored[table.room_id].versions > table.versions:
                hub.spawn(table.refresh())
    for room_id in await database.read(_overdue_rooms):
        if room_id not in hub.tables:
            hub.spawn(hub.table(room_id).refresh(drive=True))


async def count_ended(hub: Hub) -> None:
    uncounted = Match.objects.filter(ended_at__isnull=False, sequence__isnull=True).order_by("ended_at")
    for match_id in await database.read(
        lambda: list(uncounted.values_list("pk", flat=True)[: database.CHUNK])
    ):
        hub.count(match_id)


async def check_logins(hub: Hub) -> None:
    """Close the sockets of logins that ended without this worker hearing of it."""
    for sockets in database.chunks([socket for socket in hub.sockets if socket.player_id]):
        for socket in await database.read(_signed_out, sockets):
            socket.sign_out()


def _overdue_rooms() -> list[int]:
    before = time.time() - TAKE_OVER
    watched = Match.objects.filter(due__lt=before).annotate(next_due=log.last_entry("pk", "due"))
    return list(watched.filter(next_due__lt=before).values_list("room_id", flat=True))


def _signed_out(sockets: Sequence[Socket]) -> list[Socket]:
    sessions = Session.objects.filter(pk__in=[socket.session_key for socket in sockets])
    players = Player.objects.filter(pk__in=[socket.player_id for socket in sockets], is_active=True)
    keys = set(sessions.values_list("pk", flat=True))
    logins = {(one.pk, one.get_session_auth_hash()) for one in players.only("password", "login_version")}
    return [
        socket
        for socket in sockets
        if socket.session_key not in keys or (socket.player_id, socket.auth_hash) not in logins
    ]
