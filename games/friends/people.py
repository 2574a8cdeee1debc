"""Other players, as one player sees them."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from django.db.models import QuerySet

from accounts.models import Player
from accounts.spelling import name_key
from games.friends.friendships import open_requests
from games.friends.models import Friendship, Hidden
from games.live.messaging import presence
from games.models import Block, Match, Participant, Rivalry

# "asked": the viewer has sent a request. "asking": the other player has.
Tie: TypeAlias = Literal["friend", "asked", "asking", "blocked", "none"]

LATEST_MATCHES, PLAYED_LATELY = 30, 10


@dataclass(frozen=True)
class Person:
    player: Player
    tie: Tie
    record: Rivalry | None = None
    # Only ever set for a friend who does not hide.
    online: bool = False
    playing: bool = False


def seen_by(viewer: Player, players: Iterable[Player]) -> list[Person]:
    """In the order given, in the same few queries however many there are."""
    players = list(players)
    if not players:
        return []
    ids = [player.pk for player in players]
    ties = {other: tie for (_, other), tie in _ties([viewer.pk], ids).items()}
    records = {row.opponent_id: row for row in Rivalry.objects.filter(player=viewer, opponent__in=ids)}
    since = presence.online_since()
    online = {p.pk for p in players if ties.get(p.pk) == "friend" and p.seen_at and p.seen_at > since}
    online -= set(Hidden.objects.filter(player__in=online).values_list("player", flat=True))
    playing = set(presence.playing().filter(player__in=online).values_list("player", flat=True))
    return [
        Person(p, ties.get(p.pk, "none"), records.get(p.pk), p.pk in online, p.pk in playing) for p in players
    ]


def opponents_in(match: Match) -> dict[int, list[Person]]:
    """For each person in the match, their opponents, without records or presence."""
    seats = match.participants.filter(player__is_active=True).select_related("player")
    players = [seat.player for seat in seats if seat.player]
    ids = [player.pk for player in players]
    ties = _ties(ids, ids) if len(ids) > 1 else {}
    return {
        viewer: [
            Person(other, ties.get((viewer, other.pk), "none")) for other in players if other.pk != viewer
        ]
        for viewer in ids
    }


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


def _ties(viewers: Collection[int], others: Collection[int]) -> dict[tuple[int, int], Tie]:
    """By viewer and other. A block outranks the rest, so it also hides a blocked player's request."""
    sent = _pairs(open_requests(), "sender", viewers, "recipient", others)
    # Among one group, every request that was received is also one that was sent.
    received = sent if viewers == others else _pairs(open_requests(), "sender", others, "recipient", viewers)
    kinds: dict[Tie, list[tuple[int, int]]] = {
        "asked": sent,
        "asking": [(viewer, other) for other, viewer in received],
        "friend": _pairs(Friendship.objects.all(), "player", viewers, "friend", others),
        "blocked": _pairs(Block.objects.all(), "player", viewers, "blocked", others),
    }
    return {pair: tie for tie, pairs in kinds.items() for pair in pairs}


def _pairs(
    rows: QuerySet[Any], first: str, firsts: Collection[int], second: str, seconds: Collection[int]
) -> list[tuple[int, int]]:
    return list(rows.filter(**{f"{first}__in": firsts, f"{second}__in": seconds}).values_list(first, second))
