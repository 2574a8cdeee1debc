"""Run queries from the event loop. Channels would put them all on one thread, where one stalls the rest."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple, cast

from channels.db import database_sync_to_async
from django.db import InterfaceError, OperationalError, reset_queries

from common.deadlocks import retrying
from games.live.worker.throttle import throttled

Result = TypeVar("Result")
Item = TypeVar("Item")
Args = TypeVarTuple("Args")

# The errors that mean the database is down, full or out of reach.
AWAY = (OperationalError, InterfaceError)
# The most rows in one query, so that the event loop never waits long for the GIL.
CHUNK = 250


class Threads:
    """A thread pool. `await threads(function, *args)` runs the function on it."""

    def __init__(self, name: str, size: int = 1) -> None:
        pool = ThreadPoolExecutor(size, name)
        self._run = throttled(
            name, size, database_sync_to_async(_call, thread_sensitive=False, executor=pool)
        )

    async def __call__(self, work: Callable[[*Args], Result], *args: *Args) -> Result:
        return cast(Result, await self._run(work, *args))


def _call(work: Callable[..., Result], *args: object) -> Result:
    reset_queries()
    return retrying(lambda: work(*args))


# Each kind of work has its own threads, so that it queues only behind its own kind.
read = Threads("live-read", 3)
mark_present = Threads("live-presence")
count = Threads("live-count")  # counting ended matches
request = Threads("live-request")  # changes to a room that are asked for over a socket


def chunks(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    return (items[start : start + CHUNK] for start in range(0, len(items), CHUNK))
