"""Talking to the browsers' push services."""

import json
import logging
import re
import time
from base64 import urlsafe_b64encode
from collections.abc import Mapping
from datetime import timedelta
from email.utils import parseaddr
from hashlib import sha256
from http import HTTPStatus
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.http import parse_http_date_safe

from common.jobs import TryLater
from games.notify.messages import Message
from games.notify.models import Subscription

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 5
# Apple asks for a new token at most once an hour, and RFC 8292 lets one last a day at most.
TOKEN_REUSED_SECONDS, TOKEN_VALID_SECONDS = 3600, 12 * 3600
LONGEST_WAIT_SECONDS = 86400
# Windows says 406 where the others say 429.
BUSY = (HTTPStatus.NOT_ACCEPTABLE, HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)

# By service and our key: when a token was signed, and its header.
_tokens: dict[tuple[str, str], tuple[float, dict[str, str]]] = {}


class Unanswered(TryLater):
    """The push may have arrived all the same."""


def private_key() -> ec.EllipticCurvePrivateKey:
    """Derived from the secret key, so every machine has the same one and there is no more to back up."""
    seed = salted_hmac("games.notify.push", "key", algorithm="sha256").digest()
    # 31 bytes are always below the curve's order, and a key may not be 0.
    return ec.derive_private_key(int.from_bytes(seed[:31]) + 1, ec.SECP256R1())


def public_key() -> str:
    """As a browser wants it, to subscribe."""
    point = private_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


def is_known_service(endpoint: str) -> bool:
    # The whole address is matched, so that no parser can find another host in it.
    return any(re.fullmatch(f"https://{host}/[!-~]+", endpoint, re.ASCII) for host in settings.PUSH_SERVICES)


def send(subscription: Subscription, message: Message) -> None:
    """Raises if it is worth trying again."""
    # These take half a second and 20 MB to import, which only a process that pushes should pay.
    import requests
    from pywebpush import WebPushException, webpush

    if not is_known_service(subscription.endpoint):
        subscription.delete()
        return
    keys = {"p256dh": subscription.p256dh, "auth": subscription.auth}
    # A phone that was off gets only the latest message of a topic.
    headers = {"Topic": _topic(subscription, message), "Urgency": "high"}
    try:
        with requests.Session() as session:
            session.max_redirects = 0
            webpush(
                {"endpoint": subscription.endpoint, "keys": keys},
                _payload(message),
                timeout=TIMEOUT_SECONDS,
                # Windows refuses 0.
                ttl=max(int((message.until - timezone.now()).total_seconds()), 1),
                headers={**headers, **_token(subscription.service)},
                requests_session=session,
            )
    except requests.ReadTimeout as error:
        raise Unanswered(f"{subscription.service} did not answer") from error
    except requests.TooManyRedirects:
        logger.warning("A push through %s was given up: TooManyRedirects", subscription.service)
    except WebPushException as error:
        if error.response is None:
            raise
        status, answer = error.response.status_code, error.response
        reason = _reason(subscription, answer.headers, answer.text)
        refusal = f"{subscription.service} refused a push with status {status}: {reason}"
        if status in BUSY or status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            raise TryLater(refusal, _wait(error.retry_after or "")) from error
        if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
            subscription.delete()
        else:
            logger.warning("%s", refusal)


def _token(service: str) -> dict[str, str]:
    """The VAPID header that proves to a service who we are."""
    from py_vapid import Vapid

    key, now = (service, public_key()), time.time()
    if key not in _tokens or not 0 <= now - _tokens[key][0] <= TOKEN_REUSED_SECONDS:
        sender = parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
        claims = {
            "aud": f"https://{service}",
            "sub": f"mailto:{sender}",
            "exp": int(now) + TOKEN_VALID_SECONDS,
        }
        # The strict check refuses a sender whose host has no dot, as on a home network.
        _tokens[key] = now, Vapid(private_key(), conf={"no-strict": True}).sign(claims)
    return _tokens[key][1]


def _wait(retry_after: str) -> timedelta | None:
    """Retry-After is a number of seconds, or a date (RFC 9110)."""
    if retry_after.strip().isdecimal():
        seconds = float(retry_after)
    elif date := parse_http_date_safe(retry_after):
        seconds = date - time.time()
    else:
        return None
    return timedelta(seconds=min(max(seconds, 1), LONGEST_WAIT_SECONDS))


def _reason(subscription: Subscription, headers: Mapping[str, str], body: str) -> str:
    """Windows gives it in a header. It may quote the endpoint or our token, which no log may hold."""
    said = headers.get("X-WNS-Error-Description") or body[:2000]
    endpoint = urlsplit(subscription.endpoint)
    for secret in filter(None, (endpoint.path.rpartition("/")[2], endpoint.query)):
        said = said.replace(secret, "…")
    return " ".join(re.sub(r"[\w%+=-]{40,}", "…", said).split())[:300] or "no reason given"


def _payload(message: Message) -> str:
    moment = message.time and message.time.isoformat()
    return json.dumps({"title": message.title, "body": message.body, "path": message.path, "time": moment})


def _topic(subscription: Subscription, message: Message) -> str:
    """The service reads this, so it must not give away a room's code, nor who shares a table."""
    return sha256(f"{subscription.auth}{message.path}".encode()).hexdigest()[:32]
