"""Keeping part of a page live for everyone who has it open. The `follow` template tag marks the part."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from django.core import signing
from django.utils import timezone

from games.live.messaging import bulletins
from games.models.bulletin import Bulletin
from games.refusals import Refused

# A change posted this long before a page was drawn may have committed too late to be in it.
OVERLAP = timedelta(seconds=2)
SALT = "topic"


class Token(NamedTuple):
    """Permission to follow a topic. A page gets one only if its view let the visitor in."""

    topic: str
    drawn_at: datetime


def publish(topic: str, html: str = "") -> None:
    """After the commit, followers show `html` inside their part or, given none, fetch the part themselves.

    A token lasts as long as its page, so give no `html` that someone who has lost access must not see.
    """
    bulletins.post(topic=topic, html=html)


def issue_token(topic: str, player_id: int | None) -> str:
    return signing.Signer(salt=SALT).sign_object([topic, player_id, timezone.now().timestamp()])


def read_token(signed: str, player_id: int | None) -> Token:
    try:
        topic, holder, drawn_at = signing.Signer(salt=SALT).unsign_object(signed)
    except (signing.BadSignature, UnicodeError) as error:
        raise Refused("That is not a token to follow anything.") from error
    if holder not in (None, player_id):
        raise Refused("That token is someone else’s.")
    return Token(topic, datetime.fromtimestamp(drawn_at, UTC))


def may_have_changed(held: Token) -> bool:
    """Whether the page may have missed something, before it connected or while it was cut off."""
    since = held.drawn_at - OVERLAP
    too_long_ago = timezone.now() - since > bulletins.KEPT
    return too_long_ago or Bulletin.objects.filter(topic=held.topic, posted_at__gte=since).exists()
