"""Challenging a friend, and inviting one to a room."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.dispatch import receiver
from django.template.loader import render_to_string
from django.utils import timezone

from accounts.limits import Limit
from accounts.models import Player
from games import live, rooms
from games.friends.friendships import are_friends, changing_pair, show_change
from games.friends.models import FriendRequest, Invitation
from games.live.messaging import alerts, notes, presence
from games.models import Room, Seat
from games.models.time_control import DAY
from games.notify.jobs import tell
from games.refusals import NotAllowed, Refused
from games.rooms.choosing.setup import FRIENDS_TIMER
from games.rooms.dealing.readiness import is_there
from games.rooms.dealing.starting import start_if_full
from games.rooms.locking import lock, own_seat
from games.rooms.seating import why_not_join
from games.rooms.signals import settings_changed

# Seconds per turn, by the form's `pace`.
CHALLENGE_TIMERS = {"live": FRIENDS_TIMER, "slow": DAY}
BRISK_EXPIRY, SLOW_EXPIRY = timedelta(minutes=30), timedelta(days=7)
INVITATIONS = Limit(
    "invitations", 60, 3600, "You have sent a great many challenges and invitations. Try again later."
)


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(_still_open()).select_related("sender", "room").order_by("-pk")


def challenge(player: Player, friend: Player, timer: int) -> Room:
    """Open a room for the two. If either has made this challenge already, that one is used."""
    setup = rooms.Setup(size=2, timer=timer)
    with changing_pair(player, friend):
        _check_friends(player, friend)
        alike = open_invitations().filter(challenge=True, room__timer=timer)
        if mine := alike.filter(sender=player, recipient=friend).first():
            return mine.room
        if (theirs := alike.filter(sender=friend, recipient=player).first()) is None:
            room = rooms.create(player, setup)
            _send(Invitation(room=room, sender=player, recipient=friend, challenge=True))
            return room
    accept(player, theirs.room, setup.fingerprint)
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
def accept(friend: Player, room: Room, seen: str | None = None) -> None:
    """Take the seat, agreeing to the settings whose fingerprint is `seen`. A challenge may be dealt."""
    lock(room)
    invitation = open_invitations().filter(room=room, recipient=friend).first()
    if invitation is None:
        if room.seats.filter(player=friend).exists():
            return
        raise Refused("That invitation is no longer open.")
    rooms.join(room, friend, seen)
    _forget(invitation)
    if invitation.challenge:
        start_if_full(room)
    html = render_to_string("friends/alerts/accepted.html", {"invitation": invitation})
    # Whoever is in the room sees an arrival for themselves.
    alerts.tell([invitation.sender_id], html, not_on=room.get_absolute_url())


@transaction.atomic
def decline(friend: Player, room: Room) -> None:
    lock(room)
    if invitation := open_invitations().filter(room=room, recipient=friend).first():
        _forget(invitation)
        notes.leave(
            [invitation.sender_id],
            f"{friend.name} can’t play now, and declined your {_kind(invitation)}.",
            about=friend,
        )
        # A challenger who is still in the room may want to ask someone else.
        if invitation.challenge and room.seats.count() == 1 and not is_there(room.seats.get()):
            rooms.close(room)


@receiver(settings_changed)
def show_new_settings(room: Room, **_: object) -> None:
    invitations = Invitation.objects.filter(room=room)
    invitations.update(expires_at=_expiry(room))
    show_change(list(invitations.values_list("recipient", flat=True)))


def drop_lapsed() -> None:
    """Delete what has expired, and take invitations that can no longer be accepted off open pages."""
    now = timezone.now()
    on_show = Invitation.objects.filter(recipient__seen_at__gt=presence.online_since())
    for lapsed in (
        on_show.exclude(_still_open()),
        Invitation.objects.filter(expires_at__lte=now),
        FriendRequest.objects.filter(expires_at__lte=now),
    ):
        if recipients := dict(lapsed.values_list("pk", "recipient")[:500]):
            with transaction.atomic():
                if lapsed.model is Invitation:
                    _tell_of_no_answer(recipients)
                lapsed.filter(pk__in=recipients).delete()
                show_change(set(recipients.values()))


def _tell_of_no_answer(lapsed_ids: Collection[int]) -> None:
    """Leave a note for the sender of a slow challenge, who is not watching its page."""
    # The room expires at the same time, and may have been closed first.
    closed_since = Q(room__closed_at__gte=F("expires_at"), room__match=None)
    unanswered = Invitation.objects.filter(
        _awaits_an_answer() | closed_since, pk__in=lapsed_ids, challenge=True, room__timer__gte=DAY
    )
    for invitation in unanswered.select_for_update(of=["self"]):
        friend = invitation.recipient
        notes.leave(
            [invitation.sender_id], f"{friend.name} did not answer your slow challenge.", about=friend
        )


def _still_open() -> Q:
    return _awaits_an_answer() & Q(expires_at__gt=timezone.now())


def _awaits_an_answer() -> Q:
    seats = Seat.objects.filter(room=OuterRef("room"))
    return Q(
        Exists(seats.filter(player=OuterRef("sender"))),
        ~Exists(seats.filter(player=OuterRef("recipient"))),
        room__match=None,
    )


def _check_friends(player: Player, friend: Player) -> None:
    if not (friend.is_active and are_friends(player, friend)):
        raise NotAllowed("You can challenge and invite only your friends.")


def _send(invitation: Invitation) -> None:
    INVITATIONS.spend(invitation.sender_id)
    invitation.expires_at = _expiry(invitation.room)
    invitation.save()
    tell([invitation.recipient_id], "challenge", str(invitation.pk))


def _expiry(room: Room) -> datetime:
    return timezone.now() + (SLOW_EXPIRY if room.time_control.slow else BRISK_EXPIRY)


def _kind(invitation: Invitation) -> str:
    pace = "slow " if invitation.room.time_control.slow else ""
    return f"{pace}challenge" if invitation.challenge else "invitation"


def _forget(invitation: Invitation) -> None:
    Invitation.objects.filter(pk=invitation.pk).delete()
    show_change([invitation.recipient_id])
    live.room_changed(invitation.room_id)
