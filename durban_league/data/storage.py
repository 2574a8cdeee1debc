"""Gets the data folder and the database ready for a server."""

import contextlib
import os
import sqlite3
import tempfile
from collections.abc import Iterator

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from durban_league.data import backups, database, files, secret_key

# Any number will do, as long as every machine uses the same.
MIGRATION_LOCK = 8_888_888


@contextlib.contextmanager
def claimed() -> Iterator[None]:
    """Locks the data folder. Two servers on one SQLite file could not tell each other of moves."""
    try:
        tempfile.TemporaryFile(dir=settings.DATA_DIR).close()
    except OSError as error:
        raise CommandError(
            f"Cannot write to the data folder {settings.DATA_DIR}: {error.strerror}. "
            "Choose another with DURBAN_DATA_DIR."
        ) from error
    if settings.SECRET_KEY_FILE.exists() and not os.access(settings.SECRET_KEY_FILE, os.R_OK):
        raise CommandError(f"Cannot read {settings.SECRET_KEY_FILE}. Did another user make it?")
    backups.clear_unfinished(backups.usual_folder())
    if not (path := database.sqlite_file()):
        yield
        return
    # Earlier releases, and `cp`, leave the database readable by every user.
    for file in path.parent.glob(f"{path.name}*"):
        with contextlib.suppress(OSError):  # another user's file, or a disk with no modes
            file.chmod(files.PRIVATE)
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
def one_machine_at_a_time() -> Iterator[None]:
    if connection.vendor != "postgresql":
        yield
        return
    # A pooled connection would keep the lock after we are done.
    with database.connected() as lock:
        lock.autocommit = True
        lock.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        yield


def refuse_unusable() -> None:
    """Refuses a database that this release would damage."""
    if connection.vendor == "postgresql":
        with database.connected() as direct:
            encoding = direct.info.parameter_status("server_encoding")
        if encoding != "UTF8":
            raise CommandError(
                f"The database's encoding is {encoding}, and players' names need UTF8. Make one with "
                "`createdb --encoding UTF8 --locale C --template template0`, and restore any backup into it."
            )
    loader = MigrationLoader(connection)
    squashed = {key for migration in loader.disk_migrations.values() for key in migration.replaces}
    # A feature that has been removed leaves its migrations recorded.
    applied = {(app, name) for app, name in loader.applied_migrations if app in loader.migrated_apps}
    if unknown := applied - set(loader.disk_migrations) - squashed:
        raise CommandError(
            f"A later release has migrated this database ({'.'.join(min(unknown))}), so this one cannot use "
            f"it. Run that release, or restore the copy that it first made in {backups.usual_folder()}."
        )


def migrate() -> None:
    try:
        secret_key.check()
        call_command("migrate", interactive=False, verbosity=0)
    except (DatabaseError, database.driver_error()) as error:
        which = database.sqlite_file() or "at DATABASE_URL"
        raise CommandError(f"Cannot use the database {which}: {' '.join(str(error).split())}") from error
    connection.close()


def migrate_if_behind() -> None:
    """For a command that may run beside a server, whose database it must not migrate from under it."""
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        with claimed():
            migrate()
    else:
        refuse_unusable()
