"""Group commit: the changes that arrive while one commit is under way all share the next."""

import asyncio
import sqlite3
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from django.db import OperationalError, connection, reset_queries
from psycopg.errors import DeadlockDetected

from games.live.play import log
from games.live.play.change import Change
from games.live.worker.database import AWAY


class Writer:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "live-write")
        self._waiting: list[tuple[Change, asyncio.Future[None]]] = []
        self._task: asyncio.Task[None] | None = None

    def commit(self, change: Change) -> asyncio.Future[None]:
        """Resolves once the change is committed. It fails with IntegrityError if its table lost a race."""
        loop = asyncio.get_running_loop()
        committed: asyncio.Future[None] = loop.create_future()
        self._waiting.append((change, committed))
        if self._task is None:
            self._task = loop.create_task(self._drain())
        return committed

    async def check(self) -> None:
        """Raises if the connection has broken since it was last used, even if the database is back."""
        await asyncio.get_running_loop().run_in_executor(self._thread, _ping)

    async def _drain(self) -> None:
        loop = asyncio.get_running_loop()
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                errors = await loop.run_in_executor(self._thread, write, [change for change, _ in batch])
                for (_, committed), error in zip(batch, errors, strict=True):
                    if committed.cancelled():
                        continue
                    if error:
                        committed.set_exception(error)
                    else:
                        committed.set_result(None)
        finally:
            self._task = None


def _ping() -> None:
    try:
        _connect()
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except AWAY:
        connection.close()
        raise


def write(changes: Sequence[Change]) -> list[Exception | None]:
    """Commit the changes, and give each one's error. One table's failure does not fail the others."""
    reset_queries()
    try:
        _append_with_retries(changes)
    except AWAY as error:
        connection.close()
        return [error] * len(changes)
    except Exception as error:
        if len(changes) == 1:
            return [error]
        half = len(changes) // 2
        return write(changes[:half]) + write(changes[half:])
    return [None] * len(changes)


def _connect() -> None:
    """SQLite backs off up to 100 ms for its write lock. Moves retry every 1 ms instead, and so go first."""
    if connection.connection is None and connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA busy_timeout = 1")


def _append_with_retries(changes: Sequence[Change]) -> None:
    _connect()
    give_up = time.monotonic() + connection.settings_dict["OPTIONS"].get("timeout", 0)
    while True:
        try:
            log.append(changes)
            return
        except OperationalError as error:
            # The low byte is SQLite's primary result code, which every kind of SQLITE_BUSY shares.
            busy = getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY
            if not (isinstance(error.__cause__, DeadlockDetected) or (busy and time.monotonic() <= give_up)):
                raise
