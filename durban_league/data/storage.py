"""Gets the data folder and the database ready for a server."""

import contextlib
import os
import tempfile
from collections.abc import Iterable, Iterator

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from durban_league.data import backups, database, files, folders, locks, secret_key

# Any number will do, as long as every machine uses the same.
MIGRATION_LOCK = 8_888_888
SERVER_LOCK = "server.lock"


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
    for folder in (settings.DATA_DIR, folders.local()):
        backups.clear_unfinished(folder)
    if not (path := database.sqlite_file()):
        yield
        return
    # Earlier releases, and `cp`, leave the database readable by every user.
    for file in path.parent.glob(f"{path.name}*"):
        with contextlib.suppress(OSError):  # another user's file, or a disk with no modes
            file.chmod(files.PRIVATE)
    with contextlib.ExitStack() as held:
        try:
            held.enter_context(locks.on_this_machine(SERVER_LOCK, wait=1))
        except locks.Busy as error:
            raise CommandError(
                f"Another server is already using the SQLite data in {settings.DATA_DIR}. Stop it, give this "
                "one its own DURBAN_DATA_DIR, or set DATABASE_URL and REDIS_URL to share the tables."
            ) from error
        yield


def refuse_wrong_encoding() -> None:
    if connection.vendor == "postgresql":
        with database.connected() as direct:
            encoding = direct.info.parameter_status("server_encoding")
        if encoding != "UTF8":
            raise CommandError(
                f"The database's encoding is {encoding}, and players' names need UTF8. Make one with "
                "`createdb --encoding UTF8 --locale C --template template0`, and restore any backup into it."
            )


def later_migration(applied: Iterable[tuple[str, str]]) -> str | None:
    """One of these that only a later release has."""
    loader = MigrationLoader(None)
    squashed = {key for migration in loader.disk_migrations.values() for key in migration.replaces}
    # A feature that has been removed leaves its migrations recorded.
    ours = {(app, name) for app, name in applied if app in loader.migrated_apps}
    unknown = ours - set(loader.disk_migrations) - squashed
    return ".".join(min(unknown)) if unknown else None


def refuse_unusable() -> None:
    """Refuses a database that this release would damage."""
    refuse_wrong_encoding()
    if later := later_migration(MigrationRecorder(connection).applied_migrations()):
        raise CommandError(
            f"A later release has migrated this database ({later}), so this one cannot use it. "
            f"Run that release, or restore the copy that it first made in {folders.local()}."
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
