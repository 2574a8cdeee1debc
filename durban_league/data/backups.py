"""Copies of the database, each one private file that is written atomically."""

import contextlib
import math
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from pathlib import Path

import psutil
from django.core.management import CommandError

from durban_league.data import contents, database, files, folders, lost_ids, postgresql, secret_key

UNFINISHED = ".unfinished-"
MB = 1024 * 1024
# No copy leaves less than this free.
LEAST_SPARE = 16 * MB


class Unreadable(CommandError):
    """The database itself could not be copied."""


def make(path: Path, *, checked: bool = False, spare: int = LEAST_SPARE) -> Path:
    """Writes a consistent snapshot to a new file. People can go on playing."""
    source = database.sqlite_file()
    try:
        if path.exists():
            raise CommandError(f"{path} exists already, and a backup never replaces a file.")
        if source and not source.exists():
            raise CommandError(f"There is no database at {source}. Is DURBAN_DATA_DIR the server's?")
        # A database that cannot be written to, as on a full disk, needs its backup all the more.
        with contextlib.suppress(OSError, database.driver_error()):
            secret_key.record()
        with drafting(path.parent) as draft:
            require_room(path.parent, database.size() + spare)
            if source:
                copy_sqlite(draft)
            else:
                postgresql.dump(draft)
            if checked:
                contents.read(draft)
            files.publish(draft, path)
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}.") from error
    except contents.Unusable as error:
        raise Unreadable(f"The copy of the database failed its check. {error}") from error
    except (database.driver_error(), postgresql.Failed) as error:
        raise Unreadable(f"Cannot copy {source or 'the database'}: {' '.join(str(error).split())}") from error
    return path


def make_before(change: str) -> Path:
    """In the data folder, so that a second disk that is away does not stop the change."""
    return make(folders.new(folders.local(), f"before-{change}"))


def require_room(folder: Path, needed: int) -> None:
    if shutil.disk_usage(folder).free < needed:
        raise CommandError(
            f"The disk that holds {folder} is too full: a copy of the database needs "
            f"{math.ceil(needed / MB)} MB free, to leave room for the site. Free some space there."
        )


@contextlib.contextmanager
def drafting(folder: Path) -> Iterator[Path]:
    """A private path in the folder, for a file that has yet to be published."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    clear_unfinished(folder)
    with tempfile.TemporaryDirectory(prefix=f"{UNFINISHED}{os.getpid()}-", dir=folder) as scratch:
        yield Path(scratch, "unfinished")


def clear_unfinished(folder: Path) -> None:
    """Deletes what killed backups left. Each draft's folder is named for the process that is writing it."""
    for scratch in folder.glob(f"{UNFINISHED}*"):
        with contextlib.suppress(OSError):
            if not _is_being_written(scratch):
                for draft in scratch.glob("unfinished*"):
                    draft.unlink()
                scratch.rmdir()


def _is_being_written(scratch: Path) -> bool:
    pid = scratch.name.removeprefix(UNFINISHED).partition("-")[0]
    try:
        # After a reboot, a later process may have the same id. Its start is known only to a second or so.
        return pid.isdecimal() and psutil.Process(int(pid)).create_time() < scratch.stat().st_mtime + 2
    except psutil.Error:
        return False


def copy_sqlite(path: Path) -> None:
    with database.connected() as direct:
        # One read transaction, which in WAL mode holds up no writer.
        direct.execute("VACUUM INTO ?", [str(path)])
    with contextlib.closing(sqlite3.connect(path)) as copy:
        copy.execute(f"DROP TABLE IF EXISTS {lost_ids.MARK}")
