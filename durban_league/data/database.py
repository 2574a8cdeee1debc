"""The database without the ORM, for the checks that run before Django starts."""

import contextlib
import sqlite3
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.db import connection

# In a SQLite file's header: its format's version is 1 with a rollback journal, and 2 in WAL mode.
FORMAT_OFFSET, NOT_WAL = 18, b"\x01"


def sqlite_file() -> Path | None:
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


def driver_error() -> type[Exception]:
    error: type[Exception] = connection.Database.Error  # type: ignore[attr-defined]
    return error


@contextlib.contextmanager
def connected() -> Iterator[Any]:
    """The driver's own connection. Outside the pool, which would hide why connecting failed."""
    driver = connection.Database  # type: ignore[attr-defined]
    with contextlib.closing(driver.connect(**connection.get_connection_params())) as direct:
        yield direct


def tables(direct: Any) -> set[str]:
    if isinstance(direct, sqlite3.Connection):
        query = "SELECT name FROM sqlite_master"
    else:
        query = "SELECT relname::text FROM pg_class WHERE pg_table_is_visible(oid)"
    return {name for (name,) in direct.execute(query)}


def size() -> int:
    """In bytes. A backup is no bigger."""
    with connected() as direct:
        if sqlite_file():
            query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        else:
            query = "SELECT pg_database_size(current_database())"
        return int(direct.execute(query).fetchone()[0])


def set_aside_stale_wal() -> None:
    """A backup is not in WAL mode, so a WAL beside one is from the database that it was copied over.
    SQLite would replay it into the backup, and corrupt that."""
    path = sqlite_file()
    if not path or not (wal := Path(f"{path}-wal")).exists() or not path.exists():
        return
    with path.open("rb") as file:
        if file.read(FORMAT_OFFSET + 1)[FORMAT_OFFSET:] != NOT_WAL:
            return
    aside = wal.rename(path.with_name(f"replaced-{int(time.time())}.sqlite3-wal"))
    Path(f"{path}-shm").unlink(missing_ok=True)
    print(f"{wal.name} belonged to the database that was replaced. It is now {aside}.", file=sys.stderr)
