"""Talking to the browsers' push services."""

import json
import logging
import re
from base64 import urlsafe_b64encode
from email.utils import parseaddr
from hashlib import sha256
from http import HTTPStatus

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.notify.messages import Message
from games.notify.models import Subscription

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 5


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
    from py_vapid import Vapid
    from pywebpush import WebPushException, webpush

    if not is_known_service(subscription.endpoint):
        subscription.delete()
        return
    keys = {"p256dh": subscription.p256dh, "auth": subscription.auth}
    try:
        with requests.Session() as session:
            session.max_redirects = 0
            webpush(
                {"endpoint": subscription.endpoint, "keys": keys},
                _payload(message),
                # The strict check refuses a sender whose host has no dot, as on a home network.
                Vapid(private_key(), conf={"no-strict": True}),
                {"sub": f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}"},
                timeout=TIMEOUT_SECONDS,
                ttl=max(int((message.until - timezone.now()).total_seconds()), 0),
                # A phone that was off gets only the latest message of a topic.
                headers={"Topic": _topic(subscription, message), "Urgency": "high"},
                requests_session=session,
            )
    except (requests.ReadTimeout, requests.TooManyRedirects) as error:
        # After a timeout it may well have arrived.
        logger.warning("A push through %s was given up: %s", subscription.service, type(error).__name__)
    except WebPushException as error:
        status = error.status_code or 0
        if status == HTTPStatus.TOO_MANY_REQUESTS or status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            raise
        if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
            subscription.delete()
        else:
            logger.warning("%s refused a push with status %d", subscription.service, status)


def _payload(message: Message) -> str:
    time = message.time and message.time.isoformat()
    return json.dumps({"title": message.title, "body": message.body, "path": message.path, "time": time})


def _topic(subscription: Subscription, message: Message) -> str:
    """The service reads this, so it must not give away a room's code, nor who shares a table."""
    return sha256(f"{subscription.auth}{message.path}".encode()).hexdigest()[:32]
