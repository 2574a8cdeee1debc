"""Rate limits. allauth's needs a request, gives no Retry-After, and is not atomic."""

import contextlib
import ipaddress
import time
from dataclasses import dataclass

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest


class TooOften(Exception):
    """The message is written for the visitor."""

    def __init__(self, message: str, retry_after: int) -> None:
        super().__init__(message)
        self.retry_after = retry_after


@dataclass(frozen=True)
class Limit:
    """A fixed window: at most `most` in each `seconds`, counted in the cache. See docs/limits.md."""

    name: str
    most: int
    seconds: int
    message: str

    def check(self, who: object) -> None:
        if cache.get(self._key(who), 0) >= self.most:
            raise TooOften(self.message, self.seconds - int(time.time()) % self.seconds)

    def count(self, who: object) -> None:
        key = self._key(who)
        if not cache.add(key, 1, self.seconds):
            with contextlib.suppress(ValueError):  # the count was evicted between the two calls
                cache.incr(key)

    def spend(self, who: object) -> None:
        self.check(who)
        self.count(who)

    def _key(self, who: object) -> str:
        return f"limit:{self.name}:{who}:{int(time.time()) // self.seconds}"


def client_address(request: HttpRequest) -> str:
    """The visitor's address as the outermost of our own proxies saw it. An IPv6 household is one /64."""
    text = request.META.get("REMOTE_ADDR", "")
    forwarded = request.headers.get("X-Forwarded-For", "").split(",")
    if 0 < settings.PROXY_COUNT <= len(forwarded):
        text = forwarded[-settings.PROXY_COUNT].strip() or text
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return "unknown"
    if isinstance(address, ipaddress.IPv6Address):
        return str(address.ipv4_mapped or ipaddress.ip_network((int(address), 64), strict=False))
    return str(address)
