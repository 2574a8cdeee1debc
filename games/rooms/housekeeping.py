"""The job process's chores for rooms. Each checks again under the room's lock, in case of a race."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from games import live
from games.models import Room, Ticket
from games.models.room import AWAY_AFTER, IS_SLOW
from games.rooms.closing import close
from games.rooms.locking import lock
from games.rooms.matchmaking.finding import people_in_room
from games.rooms.ownership import settle_owner

# A private room's link may be sent in the morning for a game that night.
PRIVATE_ROOM_KEPT = timedelta(hours=12)
PUBLIC_ROOM_KEPT = timedelta(minutes=30)
SLOW_ROOM_KEPT = timedelta(days=7)
TICKET_KEPT = timedelta(minutes=10)
# The most rooms that one run takes on, so that a backlog never holds up the other chores.
BATCH = 200


def transfer_ownership() -> None:
    """Take waiting rooms from owners who are away, and give them back to earlier ones who have returned."""
    here = people_in_room().filter(seen_at__gte=timezone.now() - AWAY_AFTER)
    owner_away = Exists(here) & ~Exists(here.filter(player=OuterRef("owner")))
    claimants = here.filter(Q(player=OuterRef("creator")) | Q(inherited_at__isnull=False))
    claimant_back = Exists(claimants.exclude(player=OuterRef("owner"))) & ~Q(owner=F("creator"))
    waiting = Room.objects.filter(closed_at=None, match=None).exclude(IS_SLOW)
    for room in waiting.filter(owner_away | claimant_back)[:BATCH]:
        with transaction.atomic():
            lock(room)
            if room.phase == "waiting" and settle_owner(room):
                live.room_changed(room.pk)


def close_stale_rooms() -> None:
    for room in _stale_rooms()[:BATCH]:
        with transaction.atomic():
            lock(room)
            if _stale_rooms().filter(pk=room.pk).exists():
                close(room)


def drop_old_tickets() -> None:
    Ticket.objects.filter(seen_at__lt=timezone.now() - TICKET_KEPT).delete()


def _stale_rooms() -> QuerySet[Room]:
    """Open rooms with no live match, which everyone has left or nobody has looked at for a long while."""
    stale = Q(~Exists(people_in_room()), match__ended_at__isnull=False)
    for kind, kept in (
        (IS_SLOW, SLOW_ROOM_KEPT),
        (~IS_SLOW & Q(public=True), PUBLIC_ROOM_KEPT),
        (~IS_SLOW & Q(public=False), PRIVATE_ROOM_KEPT),
    ):
        since = timezone.now() - kept
        unseen = ~Exists(people_in_room().filter(seen_at__gte=since))
        idle = Q(match=None) | Q(match__ended_at__lt=since if kind is IS_SLOW else timezone.now())
        stale |= Q(kind, unseen, idle, created_at__lt=since)
    return Room.objects.filter(stale, closed_at=None)
