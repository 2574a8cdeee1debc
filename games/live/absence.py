"""At an untimed table, the others may hand an absent player's seat to a bot."""

import time
from datetime import timedelta

from django.utils import timezone

from games.live import database
from games.live.hub import Hub
from games.live.position import Position
from games.live.table import Table
from games.models import Seat

# A player is absent once their page has been silent for UNSEEN seconds, or their turn has lasted UNMOVED.
UNSEEN, UNMOVED = 30, 120


def waits_for_a_person(position: Position) -> bool:
    return position.person_on_turn and not position.on_the_clock


async def is_absent(table: Table, position: Position) -> bool:
    """Whether the person on turn is absent."""
    assert table.room
    assert position.shown.turn is not None
    if time.time() - position.clock_from >= UNMOVED:
        return True
    player_id, since = table.room.nameplates[position.shown.turn].player_id, time.monotonic() - UNSEEN
    if any(w.player_id == player_id and w.heard_at > since for w in table.audience.watchers):
        return False
    # They may be on another worker.
    recently = timezone.now() - timedelta(seconds=UNSEEN)
    seen = Seat.objects.filter(room_id=table.room_id, player=player_id, seen_at__gt=recently)
    return not await database.read(seen.exists)


async def offer_bots(hub: Hub) -> None:
    """A sweep: show the offer at the tables where taking it up would work, and only there."""
    for table in list(hub.tables.values()):
        position = table.position
        if position and len(position.terms.people) > 1 and table.audience.watchers:
            stuck = waits_for_a_person(position) and time.time() - position.clock_from >= UNSEEN
            table.audience.offer_bot(position.moves if stuck and await is_absent(table, position) else None)
