"""Friend requests, unfriending and blocking. Each change is one transaction, and is idempotent."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from accounts.limits import Limit
from accounts.models import Player
from games.friends.models import FriendRequest, Friendship, Hidden, Invitation
from games.live.messaging import alerts, notes, presence, topics
from games.models import Block
from games.refusals import Refused
from games.rooms.blocking import drop_agreements
from games.rooms.locking import matches_topic

MOST_FRIENDS = 200
MOST_BLOCKS = 500
REQUEST_EXPIRY = timedelta(days=30)
REQUESTS = Limit("friend-requests", 30, 3600, "You have sent a great many friend requests. Try again later.")


def are_friends(player: Player, other: Player) -> bool:
    return Friendship.objects.filter(player=player, friend=other).exists()


def open_requests() -> QuerySet[FriendRequest]:
    return FriendRequest.objects.filter(expires_at__gt=timezone.now())


def requests_to(*player_ids: int) -> QuerySet[FriendRequest]:
    """A blocked player's request is stored but never shown, so that they cannot tell."""
    blocked = Block.objects.filter(player=OuterRef("recipient"), blocked=OuterRef("sender"))
    return open_requests().filter(~Exists(blocked), recipient__in=player_ids).order_by("-pk")


def ask(player: Player, other: Player) -> None:
    """If the other has asked already, this accepts."""
    with changing_pair(player, other):
        if not other.is_active:
            raise Refused("That player is no longer here.")
        if Block.objects.filter(player=player, blocked=other).exists():
            raise Refused(f"You have blocked {other.name}. Unblock them first.")
        if requests_to(player.pk).filter(sender=other).exists():
            _befriend(player, other)
        elif not (are_friends(player, other) or open_requests().filter(sender=player, recipient=other)):
            _check_room_for_a_friend(player, "You have")
            REQUESTS.spend(player.pk)
            FriendRequest.objects.update_or_create(
                sender=player, recipient=other, defaults={"expires_at": timezone.now() + REQUEST_EXPIRY}
            )


def accept(player: Player, other: Player) -> None:
    with changing_pair(player, other):
        if requests_to(player.pk).filter(sender=other).exists():
            _befriend(player, other)
        elif not are_friends(player, other):
            raise Refused(f"{other.name}’s request is no longer open.")


def drop_request(player: Player, other: Player) -> None:
    """Decline the other's request, or take back one's own."""
    with changing_pair(player, other):
        FriendRequest.objects.filter(_between(player, other)).delete()


def unfriend(player: Player, other: Player) -> None:
    """End the friendship, with any requests and invitations between the two."""
    with changing_pair(player, other):
        Friendship.objects.filter(Q(player=player, friend=other) | Q(player=other, friend=player)).delete()
        FriendRequest.objects.filter(_between(player, other)).delete()
        Invitation.objects.filter(_between(player, other)).delete()


@transaction.atomic
def block(player: Player, other: Player) -> None:
    # First, since rooms are locked before players.
    drop_agreements(player, [other.pk])
    unfriend(player, other)
    if Block.objects.filter(player=player).exclude(blocked=other).count() >= MOST_BLOCKS:
        raise Refused(f"You have blocked {MOST_BLOCKS} players. Unblock one first.")
    Block.objects.get_or_create(player=player, blocked=other)


def unblock(player: Player, other: Player) -> None:
    with changing_pair(player, other):
        lifted, _ = Block.objects.filter(player=player, blocked=other).delete()
        if lifted:
            FriendRequest.objects.filter(sender=other, recipient=player).delete()


def hide(player: Player, hidden: bool) -> None:
    if hidden:
        Hidden.objects.get_or_create(player=player)
    else:
        Hidden.objects.filter(player=player).delete()


@contextmanager
def changing_pair(player: Player, other: Player) -> Iterator[None]:
    """A transaction that locks both players' rows, and then updates their open pages."""
    if player == other:
        raise Refused("That is you.")
    with transaction.atomic():
        pair = Player.objects.filter(pk__in=[player.pk, other.pk]).order_by("pk")
        locked = list(pair.select_for_update(no_key=True).values_list("pk", flat=True))
        yield
        show_change(locked)


def friends_topic(player_id: int) -> str:
    return f"friends:{player_id}"


def show_change(player_ids: Collection[int]) -> None:
    """Bring these players' alerts, and their open Friends and home pages, up to date."""
    alerts.changed(player_ids)
    for player_id in player_ids:
        topics.publish(friends_topic(player_id))
        topics.publish(matches_topic(player_id))


def _befriend(player: Player, asker: Player) -> None:
    _check_room_for_a_friend(player, "You have")
    _check_room_for_a_friend(asker, f"{asker.name} has")
    FriendRequest.objects.filter(_between(player, asker)).delete()
    Friendship.objects.bulk_create(
        [Friendship(player=player, friend=asker), Friendship(player=asker, friend=player)],
        ignore_conflicts=True,
    )
    # Someone who is online gets an alert, which unlike a note need not be dismissed.
    if Player.objects.filter(pk=asker.pk, seen_at__gt=presence.online_since()).exists():
        alerts.tell([asker.pk], render_to_string("friends/alerts/befriended.html", {"friend": player}))
    else:
        notes.leave([asker.pk], f"You and {player.name} are friends.", reverse("friends"), about=player)


def _check_room_for_a_friend(player: Player, who_has: str) -> None:
    if Friendship.objects.filter(player=player, friend__is_active=True).count() >= MOST_FRIENDS:
        raise Refused(f"{who_has} {MOST_FRIENDS} friends, which is the most.")


def _between(player: Player, other: Player) -> Q:
    return Q(sender=player, recipient=other) | Q(sender=other, recipient=player)
