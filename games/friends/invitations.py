"""Challenging a friend, and inviting one to a room."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.template.loader import render_to_string
from django.utils import timezone

from accounts.limits import Limit
from accounts.models import Player
from games import live, rooms
from games.friends.friendships import are_friends, changing_pair
from games.friends.models import FriendRequest, Invitation
from games.live import alerts, presence
from games.models import Room, Seat
from games.models.time_control import DAY
from games.notify.jobs import tell
from games.notify.models import Kind
from games.refusals import NotAllowed, Refused
from games.rooms.locking import lock, own_seat
from games.rooms.seating import why_not_join

# The seconds a turn of each kind of challenge.
CHALLENGE_TIMERS = {"live": Room.Timer.STANDARD.value, "slow": DAY}
LIVE_LASTS, SLOW_LASTS = timedelta(minutes=30), timedelta(days=7)
INVITATIONS = Limit(
    "invitations", 60, 3600, "You have sent a great many challenges and invitations. Try again later."
)


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(_still_open()).select_related("sender", "room").order_by("-pk")


def challenge(player: Player, friend: Player, timer: int) -> Room:
    """Open a room for the two. If either has made this challenge already, that one is used."""
    with changing_pair(player, friend):
        _check_friends(player, friend)
        alike = open_invitations().filter(challenge=True, room__timer=timer)
        if mine := alike.filter(sender=player, recipient=friend).first():
            return mine.room
        if (theirs := alike.filter(sender=friend, recipient=player).first()) is None:
            room = rooms.create(player, rooms.Setup(size=2, timer=timer))
            _send(Invitation(room=room, sender=player, recipient=friend, challenge=True))
            return room
    accept(player, theirs.room)
    return theirs.room


def invite(player: Player, friend: Player, room: Room) -> None:
    with changing_pair(player, friend):
        _check_friends(player, friend)
        own_seat(room, player)
        if room.phase != "waiting":
            raise Refused("The match has already started.")
        there = room.seats.filter(player=friend).exists()
        if there or open_invitations().filter(room=room, recipient=friend).exists():
            return
        if why_not_join(room, friend):
            raise Refused(f"There is no seat here for {friend.name}.")
        Invitation.objects.filter(room=room, recipient=friend).delete()
        _send(Invitation(room=room, sender=player, recipient=friend))


@transaction.atomic
def accept(friend: Player, room: Room) -> None:
    """Take the seat. A live challenge is dealt only if its challenger is there; a slow one deals itself."""
    lock(room)
    invitation = open_invitations().filter(room=room, recipient=friend).first()
    if invitation is None:
        if room.seats.filter(player=friend).exists():
            return
        raise Refused("That invitation is no longer open.")
    rooms.join(room, friend)
    _answer(invitation, "friends/alerts/accepted.html")
    seats = list(room.seats.all())
    all_set = room.phase == "waiting" and len(seats) == room.size and all(seat.ready for seat in seats)
    if invitation.challenge and all_set and _sender_is_there(invitation):
        rooms.start(room, None)


@transaction.atomic
def decline(friend: Player, room: Room) -> None:
    lock(room)
    if invitation := open_invitations().filter(room=room, recipient=friend).first():
        _answer(invitation, "friends/alerts/declined.html")
        # A challenger who is still in the room may want to ask someone else.
        if invitation.challenge and room.seats.count() == 1 and not _sender_is_there(invitation):
            rooms.close(room)


def drop_lapsed() -> None:
    """A chore: forget what has run out, and clear from open pages the invitations whose rooms moved on."""
    now = timezone.now()
    on_show = Invitation.objects.filter(recipient__seen_at__gt=presence.online_since())
    for lapsed in (
        on_show.exclude(_still_open()),
        Invitation.objects.filter(expires_at__lte=now),
        FriendRequest.objects.filter(expires_at__lte=now),
    ):
        if recipients := dict(lapsed.values_list("pk", "recipient")[:500]):
            with transaction.atomic():
                lapsed.filter(pk__in=recipients).delete()
                alerts.changed(set(recipients.values()))


def _still_open() -> Q:
    seats = Seat.objects.filter(room=OuterRef("room"))
    return Q(
        Exists(seats.filter(player=OuterRef("sender"))),
        ~Exists(seats.filter(player=OuterRef("recipient"))),
        room__match=None,
        expires_at__gt=timezone.now(),
    )


def _check_friends(player: Player, friend: Player) -> None:
    if not (friend.is_active and are_friends(player, friend)):
        raise NotAllowed("You can challenge and invite only your friends.")


def _send(invitation: Invitation) -> None:
    INVITATIONS.spend(invitation.sender_id)
    room = invitation.room
    invitation.expires_at = timezone.now() + (SLOW_LASTS if room.time_control.slow else LIVE_LASTS)
    invitation.save()
    tell([invitation.recipient_id], Kind.CHALLENGE, str(invitation.pk))


def _answer(invitation: Invitation, template: str) -> None:
    Invitation.objects.filter(pk=invitation.pk).delete()
    alerts.changed([invitation.recipient_id])
    html = render_to_string(template, {"invitation": invitation})
    # Whoever is in the room sees an arrival for themselves.
    arrived = invitation.room.seats.filter(player=invitation.recipient).exists()
    alerts.tell([invitation.sender_id], html, not_on=invitation.room.get_absolute_url() if arrived else "")
    live.room_changed(invitation.room_id)


def _sender_is_there(invitation: Invitation) -> bool:
    lately = timezone.now() - presence.LOOKING_FOR
    return invitation.room.seats.filter(player=invitation.sender, seen_at__gt=lately).exists()
