"""Which browsers take a player's pushes."""

import json
from base64 import urlsafe_b64decode
from typing import NamedTuple

from cryptography.hazmat.primitives.asymmetric import ec
from django.contrib.auth import HASH_SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest
from django.utils.http import urlsafe_base64_encode

from accounts.limits import Limit
from accounts.models import Player
from games.notify.models import ENDPOINT_LENGTH, Subscription
from games.notify.push import is_known_service
from games.refusals import Refused

MOST_BROWSERS = 10
JSON_LENGTH = 4000
AUTH_BYTES = 16
NEW_SUBSCRIPTIONS = Limit("push", 30, 600, "You have turned push on very often. Try again in a few minutes.")
# A session key: push is on in this browser, even if its service has ended the subscription.
WANTED = "push_wanted"
UNREADABLE = "This browser’s push subscription could not be read. Reload the page and try again."


class Address(NamedTuple):
    endpoint: str
    p256dh: str
    auth: str


def read(text: str) -> Address:
    """A browser's PushSubscription, as JSON."""
    if len(text) > JSON_LENGTH:
        raise Refused(UNREADABLE)
    try:
        given = json.loads(text)
        endpoint = given["endpoint"]
        point, secret = (urlsafe_b64decode(given["keys"][name] + "==") for name in ("p256dh", "auth"))
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        known = len(endpoint) <= ENDPOINT_LENGTH and is_known_service(endpoint)
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise Refused(UNREADABLE) from error
    if len(secret) != AUTH_BYTES:
        raise Refused(UNREADABLE)
    if not known:
        raise Refused(
            "This site pushes only through Google, Mozilla, Apple and Microsoft. Try another browser."
        )
    return Address(endpoint, urlsafe_base64_encode(point), urlsafe_base64_encode(secret))


def of_browser(request: HttpRequest) -> QuerySet[Subscription]:
    return Subscription.objects.filter(session_key=request.session.session_key or "")


def session_key(request: HttpRequest) -> str:
    """A login that began in this request has no key until it is saved."""
    if request.session.session_key is None:
        request.session.save()
    return str(request.session.session_key)


@transaction.atomic
def subscribe(request: HttpRequest, player: Player, address: Address) -> None:
    """Replaces any subscription that this browser had, whoever's it was."""
    NEW_SUBSCRIPTIONS.spend(player.pk)
    request.session[WANTED] = True
    of_browser(request).exclude(endpoint=address.endpoint).delete()
    fields = {"player": player, "session_key": session_key(request), **address._asdict()}
    Subscription.objects.update_or_create(endpoint=address.endpoint, defaults=fields)
    newest_first = Subscription.objects.filter(player=player).order_by("-pk")
    for oldest in newest_first[MOST_BROWSERS:]:
        oldest.delete()


def unsubscribe(request: HttpRequest) -> None:
    request.session.pop(WANTED, None)
    of_browser(request).delete()


def wanted_here(request: HttpRequest) -> bool:
    return WANTED in request.session or of_browser(request).exists()


def logged_in(subscription: Subscription) -> bool:
    """False once its login has run out, or a new password has ended it."""
    held = SessionStore(subscription.session_key).get(HASH_SESSION_KEY)
    return bool(held == subscription.player.get_session_auth_hash())


def drop_logged_out() -> None:
    Subscription.objects.filter(~Exists(Session.objects.filter(pk=OuterRef("session_key")))).delete()
