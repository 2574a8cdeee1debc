"""Reaching the database from the event loop, on threads that are live play's alone. Channels would use one
for every call, where a slow one stalls every socket."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple, cast

from channels.db import database_sync_to_async
from django.db import InterfaceError, OperationalError, reset_queries

from common.deadlocks import retrying
from games.live.worker.lanes import Run, lane

Result = TypeVar("Result")
Item = TypeVar("Item")
Args = TypeVarTuple("Args")

AWAY = (OperationalError, InterfaceError)
# Small queries keep the event loop's waits for the interpreter short.
CHUNK = 250


def in_threads(name: str, width: int) -> Run:
    threads = ThreadPoolExecutor(width, name)
    return lane(name, width, database_sync_to_async(_call, thread_sensitive=False, executor=threads))


def _call(work: Callable[..., Result], *args: object) -> Result:
    reset_queries()
    return retrying(lambda: work(*args))


_readers = in_threads("live-read", 3)
_chores = in_threads("live-chore", 1)
_counter = in_threads("live-count", 1)
_requests = in_threads("live-request", 1)


async def read(work: Callable[[*Args], Result], *args: *Args) -> Result:
    return cast(Result, await _readers(work, *args))


async def chore(work: Callable[[*Args], Result], *args: *Args) -> Result:
    """Small writes of who is here, which never hold up a connect."""
    return cast(Result, await _chores(work, *args))


async def count(work: Callable[[*Args], Result], *args: *Args) -> Result:
    """Counting ended matches has a thread to itself, so that a result waits only for other results."""
    return cast(Result, await _counter(work, *args))


async def request(work: Callable[[*Args], Result], *args: *Args) -> Result:
    """What people ask of a room over its socket."""
    return cast(Result, await _requests(work, *args))


def chunks(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    return (items[start : start + CHUNK] for start in range(0, len(items), CHUNK))
