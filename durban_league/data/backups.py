"""Copies of the database, each one private file that is written atomically."""

import contextlib
import os
import shutil
import sqlite3
import subprocess
import tempfile
from pathlib import Path

import psutil
from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone
from psycopg.conninfo import make_conninfo

from durban_league.data import database, files, lost_ids, secret_key

UNFINISHED = ".unfinished-"


def usual_folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def new_name(occasion: str = "") -> str:
    suffix = "sqlite3" if database.sqlite_file() else "dump"
    return f"durban-league-{timezone.now():%Y%m%dT%H%M%SZ}{occasion and '-'}{occasion}.{suffix}"


def make(path: Path) -> Path:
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
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        clear_unfinished(path.parent)
        with tempfile.TemporaryDirectory(prefix=f"{UNFINISHED}{os.getpid()}-", dir=path.parent) as scratch:
            draft = Path(scratch, "unfinished")
            if source:
                copy_sqlite(source, draft)
            else:
                copy_postgresql(draft)
            files.publish(draft, path)
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}.") from error
    return path


def clear_unfinished(folder: Path) -> None:
    """Deletes what killed backups left. Each draft's folder is named for the process that is writing it."""
    for scratch in folder.glob(f"{UNFINISHED}*"):
        pid = scratch.name.removeprefix(UNFINISHED).partition("-")[0]
        if not (pid.isdecimal() and psutil.pid_exists(int(pid))):
            with contextlib.suppress(OSError):
                for draft in scratch.glob("unfinished*"):
                    draft.unlink()
                scratch.rmdir()


def copy_sqlite(source: Path, path: Path) -> None:
    try:
        with database.connected() as direct:
            # One read transaction, which in WAL mode holds up no writer.
            direct.execute("VACUUM INTO ?", [str(path)])
        with contextlib.closing(sqlite3.connect(path)) as copy:
            copy.execute(f"DROP TABLE IF EXISTS {lost_ids.MARK}")
    except sqlite3.Error as error:
        raise CommandError(f"Cannot copy {source}: {error}.") from error


def copy_postgresql(path: Path) -> None:
    if not shutil.which("pg_dump"):
        raise CommandError("Backing up PostgreSQL needs pg_dump on PATH (Debian's postgresql-client has it).")
    params = {
        key: str(value)
        for key, value in connection.get_connection_params().items()
        if isinstance(value, str | int)
    }
    # Not on the command line, where other users could read it.
    secret = {"PGPASSWORD": params.pop("password")} if "password" in params else {}
    command = ["pg_dump", "--format=custom", "--no-password", f"--exclude-table={lost_ids.MARK}"]
    command += [f"--file={path}", make_conninfo(**params)]
    result = subprocess.run(command, env=os.environ | secret, capture_output=True, text=True)
    if result.returncode:
        raise CommandError(f"pg_dump failed: {' '.join(result.stderr.split())}")
