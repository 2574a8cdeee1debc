"""Players who are not at their table: offering their seat to a bot, and noticing their return."""

import time
from contextlib import suppress
from datetime import timedelta

from django.utils import timezone

from games.live.play.change import Change
from games.live.play.position import Position
from games.live.tables.table import Table
from games.live.worker import database
from games.live.worker.hub import Hub
from games.models import Seat
from games.refusals import Refused

# A player is absent once their page has been silent for UNSEEN seconds, or their turn has lasted UNMOVED.
UNSEEN, UNMOVED = 30, 120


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
    """A sweep. At an untimed table, offer to hand an absent player's seat to a bot.
    Also, end the wait for anyone who has their table on screen again after an outage."""
    for table in list(hub.tables.values()):
        position = table.position
        if position and position.missing and not (position.over or position.suspended):
            hub.spawn(_welcome_back(table))
        if position and len(position.terms.people) > 1 and table.audience.watchers:
            untimed = position.person_on_turn and not position.on_the_clock
            stuck = untimed and time.time() - position.clock_from >= UNSEEN
            table.audience.offer_bot(position.moves if stuck and await is_absent(table, position) else None)


async def _welcome_back(table: Table) -> None:
    def decide(change: Change) -> None:
        for watcher in table.audience.watchers:
            if watcher.seat in change.position.missing and not watcher.hidden:
                change.come_back(watcher.seat)

    with suppress(Refused):
        await table.change(decide)
