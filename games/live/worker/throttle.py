"""Letting pages, reads and chores at the interpreter one at a time.

Two busy threads finish no sooner than one, and between them they keep it from the event loop and its moves.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from functools import lru_cache
from typing import Any, TypeAlias

from django.db import connection

Run: TypeAlias = Callable[..., Awaitable[Any]]

# Only with PostgreSQL does a thread spend enough time waiting to leave room for others.
AT_ONCE = 1 if connection.vendor == "sqlite" else 3
# Seconds after which slow work holds up the next no longer.
HEAD_START = 0.1


def throttled(name: str, threads: int, run: Run) -> Run:
    """`run` hands work to that many threads. Lanes alternate, so that a rush in one does not stop another."""

    async def when_let_through(*args: object) -> Any:
        loop = asyncio.get_running_loop()
        async with _gate(loop, f"{name} threads", threads):
            with ExitStack() as held:
                for gate in (_gate(loop, name, AT_ONCE), _gate(loop, "every lane", AT_ONCE)):
                    await gate.acquire()
                    held.callback(gate.release)
                held.callback(loop.call_later(HEAD_START, held.close).cancel)
                return await run(*args)

    return when_let_through


@lru_cache
def _gate(loop: asyncio.AbstractEventLoop, name: str, width: int) -> asyncio.Semaphore:
    """A semaphore works in one event loop only."""
    return asyncio.Semaphore(width)
