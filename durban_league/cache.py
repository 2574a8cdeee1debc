"""The cache holds only what can be lost, so pages go on working while Redis is away."""

import logging
import time
from collections.abc import Callable
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)

RETRY_SECONDS = 2

# While Redis is away each worker counts by itself, so the rate limits still hold.
_own = LocMemCache("while-redis-is-away", {"OPTIONS": {"MAX_ENTRIES": 50_000}})


def _forgiving(name: str) -> Callable[..., Any]:
    def call(self: "ForgivingRedisCache", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= ForgivingRedisCache.retry_at:
            try:
                return getattr(RedisCache, name)(self, *args, **kwargs)
            except RedisError as error:
                logger.warning("Redis is away, so this worker uses its own cache: %s", error)
                ForgivingRedisCache.retry_at = time.monotonic() + RETRY_SECONDS
        return getattr(_own, name)(*args, **kwargs)

    return call


class ForgivingRedisCache(RedisCache):
    # On the class, since Django makes an instance for each request.
    retry_at = 0.0

    add = _forgiving("add")
    clear = _forgiving("clear")
    delete = _forgiving("delete")
    delete_many = _forgiving("delete_many")
    get = _forgiving("get")
    get_many = _forgiving("get_many")
    has_key = _forgiving("has_key")
    incr = _forgiving("incr")
    set = _forgiving("set")
    set_many = _forgiving("set_many")
    touch = _forgiving("touch")
