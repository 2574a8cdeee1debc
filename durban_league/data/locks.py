"""Locks between processes, which end with their process however that ends."""

import contextlib
import sqlite3
from collections.abc import Iterator

from django.conf import settings

from durban_league.data import database

# Every process that uses the data shares this lock, and `restore` needs it alone.
IN_USE = "in-use.lock"

_held: list[sqlite3.Connection] = []


class Busy(Exception):
    pass


@contextlib.contextmanager
def on_this_machine(name: str, wait: float) -> Iterator[None]:
    # SQLite's own file lock works on every system.
    with contextlib.closing(sqlite3.connect(settings.DATA_DIR / name, timeout=wait)) as lock:
        try:
            lock.execute("PRAGMA journal_mode=OFF")  # so that it works on a full disk
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            raise Busy from error
        yield


@contextlib.contextmanager
def on_every_machine(number: int) -> Iterator[None]:
    """Waits its turn. A SQLite site has only one machine."""
    if database.sqlite_file():
        yield
        return
    # A pooled connection would keep the lock after we are done.
    with database.connected() as lock:
        lock.autocommit = True
        lock.execute("SELECT pg_advisory_lock(%s)", [number])
        yield


def share_until_exit(name: str) -> None:
    try:
        lock = sqlite3.connect(settings.DATA_DIR / name, timeout=5)
        lock.execute("BEGIN")
        lock.execute("SELECT count(*) FROM sqlite_master").fetchall()
        _held.append(lock)
    except sqlite3.Error as error:
        # A broken data folder is reported by the next code that uses it.
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise Busy from error
