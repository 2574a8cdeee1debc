"""Run blocking work one task at a time, so that threads do not compete with the event loop for the GIL."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from functools import lru_cache
from typing import Any, TypeAlias

from django.db import connection

Run: TypeAlias = Callable[..., Awaitable[Any]]

# With PostgreSQL a thread releases the GIL while it waits for the network, so a few can overlap.
AT_ONCE = 1 if connection.vendor == "sqlite" else 3
# After this many seconds a task gives up its place, so that a long one does not hold up the rest.
HEAD_START = 0.1


def throttled(name: str, threads: int, run: Run) -> Run:
    """Wrap `run`, which hands work to a pool of threads. Pools take turns, so a busy one starves no other."""

    async def run_in_turn(*args: object) -> Any:
        loop = asyncio.get_running_loop()
        async with _semaphore(loop, f"{name} threads", threads):
            with ExitStack() as held:
                for semaphore in (_semaphore(loop, name, AT_ONCE), _semaphore(loop, "all pools", AT_ONCE)):
                    await semaphore.acquire()
                    held.callback(semaphore.release)
                held.callback(loop.call_later(HEAD_START, held.close).cancel)
                return await run(*args)

    return run_in_turn


@lru_cache
def _semaphore(loop: asyncio.AbstractEventLoop, name: str, size: int) -> asyncio.Semaphore:
    """Cached by loop, since a semaphore belongs to one event loop."""
    return asyncio.Semaphore(size)
