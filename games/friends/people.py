"""Other players, as one player sees them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeAlias

from django.db.models import QuerySet

from accounts.models import Player
from accounts.spelling import name_key
from games.friends.friendships import open_requests, requests_to
from games.friends.models import Friendship, Hidden
from games.live import presence
from games.models import Block, Participant, Rivalry

# "asked" is by the viewer, and "asking" of them.
Tie: TypeAlias = Literal["friend", "asked", "asking", "blocked", "none"]

LATEST_MATCHES, PLAYED_LATELY = 30, 10


@dataclass(frozen=True)
class Person:
    player: Player
    tie: Tie
    record: Rivalry | None
    # Only ever set for a friend who does not hide.
    online: bool
    playing: bool


def seen_by(viewer: Player, players: Iterable[Player]) -> list[Person]:
    """In the order given, in the same few queries however many there are."""
    players = list(players)
    if not players:
        return []
    ids = [player.pk for player in players]
    tied: dict[Tie, Iterable[int]] = {
        "asked": open_requests().filter(sender=viewer, recipient__in=ids).values_list("recipient", flat=True),
        "asking": requests_to(viewer.pk).filter(sender__in=ids).values_list("sender", flat=True),
        "friend": Friendship.objects.filter(player=viewer, friend__in=ids).values_list("friend", flat=True),
        "blocked": Block.objects.filter(player=viewer, blocked__in=ids).values_list("blocked", flat=True),
    }
    ties = {pk: tie for tie, others in tied.items() for pk in others}
    records = {row.opponent_id: row for row in Rivalry.objects.filter(player=viewer, opponent__in=ids)}
    since = presence.online_since()
    online = {p.pk for p in players if ties.get(p.pk) == "friend" and p.seen_at and p.seen_at > since}
    online -= set(Hidden.objects.filter(player__in=online).values_list("player", flat=True))
    playing = set(presence.playing().filter(player__in=online).values_list("player", flat=True))
    return [
        Person(p, ties.get(p.pk, "none"), records.get(p.pk), p.pk in online, p.pk in playing) for p in players
    ]


def friends_of(viewer: Player) -> list[Person]:
    """Those who are free to play come first."""
    ids = Friendship.objects.filter(player=viewer).values("friend")
    friends = Player.objects.filter(pk__in=ids, is_active=True)
    return sorted(seen_by(viewer, friends), key=lambda f: (not f.online, f.playing, name_key(f.player.name)))


def played_lately(viewer: Player) -> list[Person]:
    """Opponents who could become friends, the latest first."""
    latest = Participant.objects.filter(player=viewer).order_by("-match").values("match")[:LATEST_MATCHES]
    sat = Participant.objects.filter(match__in=latest, player__is_active=True).exclude(player=viewer)
    opponents = dict.fromkeys(seat.player for seat in sat.select_related("player").order_by("-match", "seat"))
    people = seen_by(viewer, filter(None, opponents))
    return [person for person in people if person.tie in ("none", "asked")][:PLAYED_LATELY]


def blocked_by(viewer: Player) -> QuerySet[Player]:
    return Player.objects.filter(pk__in=Block.objects.filter(player=viewer).values("blocked")).order_by("pk")
