"""Opens a backup, checks that it is whole, and reads what a restore must know of it."""

import contextlib
import sqlite3
from pathlib import Path
from typing import NamedTuple

from django.core.management import CommandError

from durban_league.data import database, postgresql, secret_key

SQLITE_HEADER, POSTGRESQL_HEADER = b"SQLite format 3\0", b"PGDMP"
TABLES = ("django_migrations", "django_session", secret_key.TABLE)
# Every release has applied these.
FIRST_MIGRATIONS = {("accounts", "0001_initial"), ("games", "0001_initial")}


class Unusable(CommandError):
    """The message says what is wrong with the file, and starts with "It"."""


class Contents(NamedTuple):
    migrations: set[tuple[str, str]]
    key: secret_key.Stored | None
    sessions: list[str]


def starts_with(path: Path, header: bytes) -> bool:
    with path.open("rb") as file:
        return file.read(len(header)) == header


def check_kind(path: Path) -> None:
    if not path.stat().st_size:
        raise Unusable("It is empty.")
    if starts_with(path, SQLITE_HEADER):
        if not database.sqlite_file():
            raise Unusable("It is from SQLite, and this site is on PostgreSQL. Unset DATABASE_URL to use it.")
    elif not starts_with(path, POSTGRESQL_HEADER):
        raise Unusable("It is not a backup, or its start is damaged. If it is zipped, unzip it first.")
    elif database.sqlite_file():
        raise Unusable("It is from PostgreSQL, and this site is on SQLite. Set DATABASE_URL to use it.")


def read(path: Path) -> Contents:
    check_kind(path)
    try:
        rows = _read_sqlite(path) if database.sqlite_file() else postgresql.read(path, TABLES)
    except (sqlite3.Error, UnicodeDecodeError, postgresql.Failed) as error:
        raise Unusable(f"It is damaged or cut short ({error}).") from error
    migrations = {(row.get("app", ""), row.get("name", "")) for row in rows.get("django_migrations", [])}
    if not migrations >= FIRST_MIGRATIONS:
        raise Unusable("It is a database, but not a Durban League site's.")
    keys = [secret_key.Stored(row["fingerprint"], row["secret"]) for row in rows.get(secret_key.TABLE, [])]
    sessions = [row["session_data"] for row in rows.get("django_session", [])]
    return Contents(migrations, keys[0] if keys else None, sessions)


def _read_sqlite(path: Path) -> postgresql.Rows:
    with contextlib.closing(sqlite3.connect(path)) as copy:
        [(verdict,)] = copy.execute("PRAGMA integrity_check(1)")
        if verdict != "ok":
            raise sqlite3.DatabaseError(" ".join(verdict.split()))
        # SQLite reads the missing end of a last page as zeros.
        if path.stat().st_size % copy.execute("PRAGMA page_size").fetchone()[0]:
            raise sqlite3.DatabaseError("its last page is incomplete")
        tables = database.tables(copy).intersection(TABLES)
        copy.row_factory = sqlite3.Row
        return {table: [dict(row) for row in copy.execute(f"SELECT * FROM {table}")] for table in tables}
