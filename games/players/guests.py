"""Merging a guest into an account, and deleting guests who never played and have stopped coming."""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from accounts.models import Player
from accounts.names import tell_apart
from accounts.sessions import drop_sessions_of_the_deleted
from games import live
from games.models import Participant, Room, Ticket
from games.players.hooks import HOOKS
from games.rooms.occupants import leave_everything, lock_rooms_and_ledger
from games.standings.jobs import retally_soon

KEPT = timedelta(days=7)
BATCH = 500


@transaction.atomic
def merge_guest(guest: Player, player: Player) -> None:
    """Give the guest's seats and matches to the player, except where both sat or the player is barred."""
    lock_rooms_and_ledger(guest)
    kept_apart = [match for hooks in HOOKS for match in hooks.matches_kept_apart(guest, player)]
    for hooks in HOOKS:
        hooks.merge(guest, player)
    own = Participant.objects.filter(player=player)
    barring = Room.objects.filter(removed=player)
    moving = (
        Participant.objects.filter(player=guest)
        .exclude(match__room__in=barring, match__ended_at=None)
        .exclude(match__in=own.values("match"))
        .exclude(match__in=kept_apart)
    )
    for room in (
        Room.objects.filter(seats__player=guest).exclude(seats__player=player).exclude(removed=player)
    ):
        if room.phase != "playing" or moving.filter(match=room.match).exists():
            _move_seat(room, guest, player)
    if not Ticket.objects.filter(player=player).exists():
        Ticket.objects.filter(player=guest).update(player=player)
    leave_everything(guest)
    for room in Room.objects.filter(removed=guest, closed_at=None).exclude(seats__player=player):
        room.removed.add(player)
    counted = moving.exclude(place=None).exists()
    moving.update(player=player)
    if counted:
        retally_soon([guest.pk, player.pk])
    guest.merged_guests.update(merged_into=player)
    # The new password ends the guest's other logins, which would go on as a player who has nothing.
    Player.objects.filter(pk=guest.pk).update(merged_into=player, password=make_password(None))
    tell_apart(player)
    live.close_sockets(guest.pk)


def clear_guests() -> None:
    """Delete guests who have stopped coming and whom nothing needs, and sessions that have run out."""
    now = timezone.now()
    # One who has come back on another day is kept for as long as their login.
    came_back = Q(
        seen_at__gt=F("date_joined") + timedelta(days=1),
        seen_at__gte=now - timedelta(seconds=settings.SESSION_COOKIE_AGE),
    )
    idle = Player.objects.exclude(came_back | Q(seen_at__gt=now - KEPT)).filter(
        *(~hooks.guests_to_keep() for hooks in HOOKS),
        is_guest=True,
        date_joined__lt=now - KEPT,
    )
    while joined := dict(idle.values_list("pk", "date_joined")[:BATCH]):
        idle.filter(pk__in=joined).delete()
        drop_sessions_of_the_deleted(since=min(joined.values()))
    SessionStore.clear_expired()


def _move_seat(room: Room, guest: Player, player: Player) -> None:
    room.seats.filter(player=guest).update(player=player)
    for role in ("creator", "owner"):
        Room.objects.filter(pk=room.pk, **{role: guest}).update(**{role: player})
    live.room_changed(room.pk)
