"""Reaching the database from the event loop.

Channels' own helper runs every call on one thread, where a slow call stalls every socket. These threads are
live play's alone.
"""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from django.db import InterfaceError, OperationalError, connection, reset_queries

Result = TypeVar("Result")
Item = TypeVar("Item")
Args = TypeVarTuple("Args")

AWAY = (OperationalError, InterfaceError)
# Small queries keep the event loop's waits for the interpreter short.
CHUNK = 250

_readers = ThreadPoolExecutor(3, "live-read")
# Counting matches and tidying rooms queue here, and never hold up a connect.
_chores = ThreadPoolExecutor(1, "live-chore")
# What people ask of a room over its socket.
_requests = ThreadPoolExecutor(1, "live-request")


async def read(work: Callable[[*Args], Result], *args: *Args) -> Result:
    return await asyncio.get_running_loop().run_in_executor(_readers, _run, work, args)


async def chore(work: Callable[[*Args], Result], *args: *Args) -> Result:
    return await asyncio.get_running_loop().run_in_executor(_chores, _run, work, args)


async def request(work: Callable[[*Args], Result], *args: *Args) -> Result:
    return await asyncio.get_running_loop().run_in_executor(_requests, _run, work, args)


def chunks(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    return (items[start : start + CHUNK] for start in range(0, len(items), CHUNK))


def _run(work: Callable[[*Args], Result], args: tuple[*Args]) -> Result:
    try:
        return work(*args)
    except AWAY:
        connection.close()
        raise
    finally:
        reset_queries()
        # A pooled connection goes back to its pool; SQLite's is cheaper kept open.
        if connection.vendor != "sqlite":
            connection.close()
