"""Puts a backup in the database's place. One step changes the site: a rename on SQLite, and a commit on
PostgreSQL. The secret key goes in with it, so a kill leaves the old site or the new one, whole."""

import contextlib
import os
import shutil
import sqlite3
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.utils import timezone

from durban_league import environment as env
from durban_league.data import (
    backups,
    contents,
    daily,
    database,
    files,
    folders,
    locks,
    lost_ids,
    postgresql,
    secret_key,
    storage,
)

RUNNING = "The site is running, or another program has its database open. Stop it, and try again."
# PostgreSQL lists a connection for a moment after its process has ended.
WAIT_SECONDS = 1.0
OTHER_CLIENTS = """SELECT count(*) - 1 FROM pg_stat_activity WHERE datname = current_database()
    AND usename IS NOT NULL AND coalesce(backend_type, 'client backend') = 'client backend'"""
OWN_TABLES = "SELECT quote_ident(tablename) FROM pg_tables WHERE schemaname = current_schema()"
NOTHING_REPLACED = "There was no data here before."


def restore(file: Path, new_key: bool = False) -> str:
    """Returns a sentence on where the replaced data is."""
    try:
        if not file.is_file():
            raise contents.Unusable("It is a folder: name a file." if file.is_dir() else "It does not exist.")
        _refuse_another_user()
        with locks.on_this_machine(locks.IN_USE, WAIT_SECONDS):
            live = database.sqlite_file()
            kept = _into_sqlite(file, live, new_key) if live else _into_postgresql(file, new_key)
            # Only the key file's copy of the key is left, which the next start would mend too.
            with contextlib.suppress(OSError, database.driver_error()):
                secret_key.adopt()
            daily.note_restore()
            return kept
    except locks.Busy as error:
        raise CommandError(RUNNING) from error
    except (CommandError, OSError, sqlite3.Error, database.driver_error()) as error:
        raise CommandError(f"{file} was not restored. {' '.join(str(error).split())}") from error


def _refuse_another_user() -> None:
    if sys.platform != "win32" and os.geteuid() == 0 and settings.DATA_DIR.stat().st_uid != 0:
        raise CommandError(
            f"Run this as the user who owns {settings.DATA_DIR}: the site could not read files made by root."
        )


def _into_sqlite(file: Path, live: Path, new_key: bool) -> str:
    if live.exists() and file.samefile(live):
        raise contents.Unusable("It is the site's own database, and not a backup.")
    contents.check_kind(file)
    with backups.drafting(live.parent) as draft, locks.on_this_machine(storage.SERVER_LOCK, WAIT_SECONDS):
        # Opening a database can change it, so the checks run on a copy.
        _copy_with_wal(file, draft)
        script = _key_script(file, contents.read(draft), new_key)
        with contextlib.closing(sqlite3.connect(draft)) as copy:
            copy.executescript(f"PRAGMA journal_mode=DELETE; {script}")
        kept = _keep_sqlite(live)
        Path(f"{live}-journal").unlink(missing_ok=True)
        files.publish(draft, live)
        # After a kill just here, the next start sets the old WAL aside.
        for ending in ("-wal", "-shm"):
            Path(f"{live}{ending}").unlink(missing_ok=True)
    return kept


def _keep_sqlite(live: Path) -> str:
    if not live.exists():
        return NOTHING_REPLACED
    database.set_aside_stale_wal()
    # SQLite may delete the WAL of a file that it cannot read.
    if contents.starts_with(live, contents.SQLITE_HEADER):
        _refuse_if_open(live)
        with contextlib.suppress(backups.Unreadable):
            return _kept_in(_back_up())
    path = _free_name()
    with backups.drafting(path.parent) as draft:
        for ending in _copy_with_wal(live, draft):
            files.publish(Path(f"{draft}{ending}"), Path(f"{path}{ending}"))
    return f"The old database could not be read, so it was copied just as it was. {_kept_in(path)}"


def _refuse_if_open(live: Path) -> None:
    """Finds what takes no lock of ours: an earlier release, or a job process whose server has just died."""
    with contextlib.closing(sqlite3.connect(live, timeout=WAIT_SECONDS)) as probe:
        try:
            probe.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise locks.Busy from error


def _copy_with_wal(source: Path, target: Path) -> list[str]:
    """A database that was copied as a plain file has its last commits in its WAL."""
    endings = [ending for ending in ("-wal", "") if Path(f"{source}{ending}").exists()]
    size = sum(Path(f"{source}{ending}").stat().st_size for ending in endings)
    backups.require_room(target.parent.parent, size + backups.LEAST_SPARE)
    for ending in endings:
        shutil.copyfile(f"{source}{ending}", f"{target}{ending}")
    return endings


def _into_postgresql(file: Path, new_key: bool) -> str:
    script = _key_script(file, contents.read(file), new_key)
    storage.refuse_wrong_encoding()
    with _postgresql_alone() as tables:
        clear = "".join(f"DROP TABLE {table} CASCADE;" for table in tables)
        try:
            kept = _kept_in(_back_up()) if tables else NOTHING_REPLACED
        except backups.Unreadable as error:
            schema = f"{postgresql.SET_ASIDE}{timezone.now():%Y%m%d_%H%M%S}"
            moves = "".join(f"ALTER TABLE {table} SET SCHEMA {schema};" for table in tables)
            clear = f"CREATE SCHEMA {schema}; {moves}"
            kept = (
                f"The tables that it replaced could not be backed up ({error}), so they are in the schema "
                f"{schema}. They stay until you run `DROP SCHEMA {schema} CASCADE`."
            )
        postgresql.load(file, before=clear, after=script)
    return kept


@contextlib.contextmanager
def _postgresql_alone() -> Iterator[list[str]]:
    """Yields the tables' names. A running site, on any machine, always has connections open."""
    with database.connected() as direct:
        direct.autocommit = True
        deadline = time.monotonic() + WAIT_SECONDS
        while direct.execute(OTHER_CLIENTS).fetchone()[0]:
            if time.monotonic() > deadline:
                raise locks.Busy
            time.sleep(0.05)
        # A server that starts meanwhile waits for this.
        direct.execute("SELECT pg_advisory_lock(%s)", [storage.MIGRATION_LOCK])
        yield [name for (name,) in direct.execute(OWN_TABLES)]


def _back_up() -> Path:
    return backups.make(_free_name(), checked=True)


def _free_name() -> Path:
    # Names go by the second, and a script may restore twice in one.
    number = 0
    while (path := folders.new(folders.local(), "before-restoring", number)).exists():
        number += 1
    return path


def _kept_in(path: Path) -> str:
    return f"The data that it replaced is kept for {daily.WEEKS} weeks, or for good if you rename it: {path}"


def _key_script(file: Path, found: contents.Contents, new_key: bool) -> str:
    """Refuses a backup that this site could not start on. Returns the SQL that makes it ready to."""
    if later := storage.later_migration(found.migrations):
        raise contents.Unusable(f"It is from a later release ({later}). Upgrade the site first.")
    script = f"DROP TABLE IF EXISTS {lost_ids.MARK};"
    if new_key:
        key = settings.SECRET_KEY if settings.SECRET_KEY_IS_GIVEN else env.new_secret()
        return f"{script} DELETE FROM django_session; {secret_key.script_to_store(key)}"
    for key in _keys_to_try(file, found):
        if secret_key.fits(key, found.key, found.sessions):
            return script + secret_key.script_to_store(key)
    raise contents.Unusable(
        "It was made with another secret key, and without that every guest would be lost. "
        f"{secret_key.advice(found.key)} If the key is lost, add --new-key, which logs everyone out."
    )


def _keys_to_try(file: Path, found: contents.Contents) -> Iterator[str]:
    if settings.SECRET_KEY_IS_GIVEN:
        yield settings.SECRET_KEY
        return
    if found.key and found.key.secret:
        yield found.key.secret
    yield settings.SECRET_KEY
    # Earlier releases kept the key only in a file: here, beside the backup, or in the backup's data folder.
    name = settings.SECRET_KEY_FILE.name
    for path in (*settings.DATA_DIR.glob(f"{name}.*"), file.parent / name, file.parent.parent / name):
        with contextlib.suppress(OSError):
            if key := env.read_secret(path):
                yield key
