"""Keeping part of a page live for everyone who has it open. The `follow` template tag marks the part."""

from collections.abc import Callable, Collection
from datetime import UTC, datetime, timedelta
from typing import TypeAlias

from django.core import signing
from django.utils import timezone

from games.live.messaging import bulletins
from games.models.bulletin import Bulletin
from games.refusals import Refused

# A change posted this long before a page was rendered may have committed too late to be in it.
OVERLAP = timedelta(seconds=2)
SALT = "topic"

# Given the number in a topic and players' ids, it returns the part's HTML for those that it can draw it for.
Drawer: TypeAlias = Callable[[int, Collection[int]], dict[int, str]]

_drawers: dict[str, Drawer] = {}


def drawer(kind: str) -> Callable[[Drawer], Drawer]:
    """A decorator, for topics named KIND-NUMBER. A page that shows the part blank gets it on its socket,
    so that a crowd shares the queries. The drawer must check access, as a view would."""
    return lambda draw: _drawers.setdefault(kind, draw)


def draw(topic: str, player_ids: Collection[int]) -> dict[int, str]:
    kind, _, number = topic.partition("-")
    return _drawers[kind](int(number), player_ids) if kind in _drawers else {}


def publish(topic: str) -> None:
    """After the commit, each follower fetches its part again, through a view that checks its access."""
    bulletins.post(topic=topic)


def version(*topics: str) -> frozenset[int]:
    """It differs once any of them has been published again, so it can be part of a cache's key."""
    return frozenset(Bulletin.objects.filter(topic__in=topics).values_list("pk", flat=True))


def issue_token(topic: str, player_id: int | None) -> str:
    """Permission to follow a topic. A page gets one only if its view let the visitor in."""
    return signing.Signer(salt=SALT).sign_object([topic, player_id, timezone.now().timestamp()])


def read_token(signed: str, player_id: int | None) -> tuple[str, datetime]:
    try:
        topic, holder, issued_at = signing.Signer(salt=SALT).unsign_object(signed)
    except (signing.BadSignature, UnicodeError) as error:
        raise Refused("That is not a token to follow anything.") from error
    if holder not in (None, player_id):
        raise Refused("That token is someone else’s.")
    return topic, datetime.fromtimestamp(issued_at, UTC)


def may_have_missed(issued_at: datetime, last_published: datetime | None) -> bool:
    """Whether the page may have missed something, before it connected or while it was cut off."""
    since = issued_at - OVERLAP
    too_long_ago = timezone.now() - since > bulletins.KEPT
    return too_long_ago or (last_published is not None and last_published >= since)
