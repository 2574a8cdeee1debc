"""The limit on how many rooms one player is waiting or playing in."""

from django.db import transaction
from django.db.models import Exists

from accounts.models import Player
from games.models.room import IS_SLOW
from games.models.source import POLICIES
from games.refusals import Refused
from games.rooms.closing import close
from games.rooms.locking import lock
from games.rooms.matchmaking.finding import people_in_room, rooms_of

OPEN_ROOMS = 20
# Counted apart, so that they never stand in the way of a brisk or untimed match.
SLOW_MATCHES = 50


def allow_another_room(player: Player, *, slow: bool = False) -> None:
    """At the limit, the oldest match against bots alone is closed, so that Play now keeps working."""
    if slow:
        if rooms_of(player).filter(IS_SLOW).count() >= SLOW_MATCHES:
            raise Refused(f"You already have {SLOW_MATCHES} slow games. Finish or leave one of them first.")
        return
    if rooms_of(player).exclude(IS_SLOW).count() < OPEN_ROOMS:
        return
    company = people_in_room().exclude(player=player)
    sources = [policy.name for policy in POLICIES.values() if policy.makes_way]
    alone = (
        rooms_of(player)
        .exclude(IS_SLOW)
        .filter(~Exists(company), public=False, match__isnull=False, source__in=sources)
    )
    with transaction.atomic():
        oldest = alone.order_by("match__started_at").first()
        if oldest is None:
            raise Refused(f"You already have a seat in {OPEN_ROOMS} rooms. Leave one of them first.")
        lock(oldest)
        if alone.filter(pk=oldest.pk).exists():
            close(oldest)
