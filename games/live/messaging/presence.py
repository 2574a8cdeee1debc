"""Who is on the site, and who is looking at a table. Workers note it in memory and store it in batches."""

import time
from collections.abc import Callable, Collection
from datetime import datetime, timedelta

from django.contrib.auth import SESSION_KEY
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.models import Player
from games.live.worker import database
from games.live.worker.hub import Hub
from games.models import Seat

# Seconds between two writes for one player, and for one seat.
PLAYER_EVERY, SEAT_EVERY = 30.0, 15.0
# An open page pings at least once a minute, even from a tab in the background.
ONLINE_FOR = timedelta(minutes=2)
# This matters only if a worker dies: otherwise looking away is stored at once.
LOOKING_FOR = timedelta(seconds=45)

# The players heard from since the last sweep, and when each recent one was last written.
_heard: set[int] = set()
_stored_at: dict[int, float] = {}
# The seats that this worker has stored as looked at.
_looked_at: set[int] = set()


def online_since() -> datetime:
    """A player whose `seen_at` is later than this is online."""
    return timezone.now() - ONLINE_FOR


def looking() -> QuerySet[Seat]:
    """The seats whose players have the table on their screen now."""
    return Seat.objects.filter(looked_at__gt=timezone.now() - LOOKING_FOR)


def playing() -> QuerySet[Seat]:
    """The seats of people who have a match in play open now."""
    here = Seat.objects.filter(player__seen_at__gt=online_since(), seen_at__gt=timezone.now() - LOOKING_FOR)
    return here.filter(room__match__isnull=False, room__match__ended_at=None)


def heard_from(player_id: int) -> None:
    if player_id not in _stored_at:
        _heard.add(player_id)


def middleware(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def note_visitor(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        # Only a session that the page has read already, so that this costs no query.
        read = request.session.accessed and response.status_code < 500
        if read and (player_id := request.session.get(SESSION_KEY)):
            heard_from(int(player_id))
        return response

    return note_visitor


@transaction.atomic
def mark_seen(player_ids: Collection[int]) -> None:
    # Skip locked rows, since waiting for one could deadlock. Those players are stored next time.
    free = Player.objects.filter(pk__in=player_ids, is_active=True).select_for_update(
        skip_locked=True, no_key=True
    )
    Player.objects.filter(pk__in=free.values("pk")).update(seen_at=timezone.now())


async def store(hub: Hub) -> None:
    await _store_players()
    await _store_seats(hub)


async def _store_players() -> None:
    now = time.monotonic()
    for player_id in [pk for pk, at in _stored_at.items() if now - at > PLAYER_EVERY]:
        del _stored_at[player_id]
    # pop() is thread-safe, and requests add to the set from their own threads.
    heard = [_heard.pop() for _ in range(len(_heard))]
    for chunk in database.chunks(heard):
        await database.mark_present(mark_seen, chunk)
        _stored_at.update(dict.fromkeys(chunk, now))


async def _store_seats(hub: Hub) -> None:
    now = time.monotonic()
    seen, looked_at = set(), set()
    for table in hub.tables.values():
        for watcher in table.audience.watchers:
            if seat_id := table.room and table.room.seat_ids.get(watcher.player_id):
                if watcher.heard_at > watcher.stored_at and now - watcher.stored_at > SEAT_EVERY:
                    watcher.stored_at = now
                    seen.add(seat_id)
                if not watcher.hidden and now - watcher.heard_at < SEAT_EVERY:
                    looked_at.add(seat_id)
    at = timezone.now()
    await _update_seats(seen - looked_at, seen_at=at)
    await _update_seats(looked_at & seen | looked_at - _looked_at, seen_at=at, looked_at=at)
    await _update_seats(_looked_at - looked_at, looked_at=None, tapped_at=None)
    _looked_at.clear()
    _looked_at.update(looked_at)


async def _update_seats(seat_ids: set[int], **times: datetime | None) -> None:
    for chunk in database.chunks(list(seat_ids)):
        await database.mark_present(lambda some: Seat.objects.filter(pk__in=some).update(**times), chunk)
