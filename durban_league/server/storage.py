"""Gets the data folder and the database ready for a server."""

import contextlib
import os
import sqlite3
import tempfile
from collections.abc import Iterator

import psycopg
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection

# Any number will do, as long as every machine uses the same.
MIGRATION_LOCK = 8_888_888


@contextlib.contextmanager
def claimed() -> Iterator[None]:
    """Holds the data for this server. Two on one SQLite file could not tell each other of moves."""
    try:
        tempfile.TemporaryFile(dir=settings.DATA_DIR).close()
    except OSError as error:
        raise CommandError(
            f"Cannot write to the data folder {settings.DATA_DIR}: {error.strerror}. "
            "Choose another with DURBAN_DATA_DIR."
        ) from error
    if settings.SECRET_KEY_FILE.exists() and not os.access(settings.SECRET_KEY_FILE, os.R_OK):
        raise CommandError(f"Cannot read {settings.SECRET_KEY_FILE}. Did another user make it?")
    if connection.vendor != "sqlite":
        yield
        return
    # SQLite's own file lock works on every system, and ends with the process however that ends.
    with contextlib.closing(sqlite3.connect(settings.DATA_DIR / "server.lock", timeout=1)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            raise CommandError(
                f"Another server is already using the SQLite data in {settings.DATA_DIR}. Stop it, give this "
                "one its own DURBAN_DATA_DIR, or set DATABASE_URL and REDIS_URL to share the tables."
            ) from error
        yield


@contextlib.contextmanager
def _one_machine_at_a_time() -> Iterator[None]:
    if connection.vendor != "postgresql":
        yield
        return
    # Outside the pool, which would hide why a connection failed and keep the lock after we are done.
    with psycopg.connect(**connection.get_connection_params(), autocommit=True) as lock:
        lock.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        yield


def migrate() -> None:
    try:
        with _one_machine_at_a_time():
            call_command("migrate", interactive=False, verbosity=0)
    except (DatabaseError, psycopg.Error) as error:
        which = connection.settings_dict["NAME"] if connection.vendor == "sqlite" else "at DATABASE_URL"
        raise CommandError(f"Cannot use the database {which}: {' '.join(str(error).split())}") from error
    connection.close()
