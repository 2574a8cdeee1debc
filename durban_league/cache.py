"""The cache holds only what can be lost, so pages go on working while Redis is down."""

import logging
import time
from collections.abc import Callable
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)

RETRY_SECONDS = 2

# While Redis is down each worker counts by itself, so the rate limits still hold.
_local = LocMemCache("while-redis-is-away", {"OPTIONS": {"MAX_ENTRIES": 50_000}})


def _with_fallback(name: str) -> Callable[..., Any]:
    def call(self: "ForgivingRedisCache", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= ForgivingRedisCache.retry_at:
            try:
                return getattr(RedisCache, name)(self, *args, **kwargs)
            except RedisError as error:
                logger.warning("Redis is away, so this worker uses its own cache: %s", error)
                ForgivingRedisCache.retry_at = time.monotonic() + RETRY_SECONDS
        return getattr(_local, name)(*args, **kwargs)

    return call


class ForgivingRedisCache(RedisCache):
    # On the class, since Django makes an instance for each request.
    retry_at = 0.0

    add = _with_fallback("add")
    clear = _with_fallback("clear")
    delete = _with_fallback("delete")
    delete_many = _with_fallback("delete_many")
    get = _with_fallback("get")
    get_many = _with_fallback("get_many")
    has_key = _with_fallback("has_key")
    incr = _with_fallback("incr")
    set = _with_fallback("set")
    set_many = _with_fallback("set_many")
    touch = _with_fallback("touch")
