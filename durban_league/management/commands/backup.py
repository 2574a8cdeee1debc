import contextlib
import os
import shutil
import sqlite3
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.utils import timezone
from psycopg.conninfo import make_conninfo


class Command(BaseCommand):
    help = "Takes a consistent copy of the database. People can go on playing."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "target", nargs="?", help="a new file, or a folder (default: backups/ in the data folder)"
        )

    def handle(self, *, target: str | None, **options: Any) -> None:
        copy, suffix = (
            (copy_sqlite, "sqlite3") if connection.vendor == "sqlite" else (copy_postgresql, "dump")
        )
        path = Path(target).expanduser() if target else settings.DATA_DIR / "backups"
        try:
            if not target or target.endswith(("/", os.sep)) or path.is_dir():
                path /= f"durban-league-{timezone.now():%Y%m%dT%H%M%SZ}.{suffix}"
            if path.exists():
                raise CommandError(f"{path} exists already, and a backup never replaces a file.")
            path.parent.mkdir(parents=True, exist_ok=True)
            # Named only once it is whole. It holds sessions and live seeds, so only its owner can read it.
            with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=path.parent) as scratch:
                draft = Path(scratch, "unfinished")
                copy(draft)
                draft.chmod(0o600)
                draft.rename(path)
        except OSError as error:
            raise CommandError(f"Cannot write {path}: {error.strerror}.") from error
        self.stdout.write(str(path))


def copy_sqlite(path: Path) -> None:
    source = Path(connection.settings_dict["NAME"])
    if not source.exists():
        raise CommandError(f"There is no database at {source}. Is DURBAN_DATA_DIR the server's?")
    try:
        with contextlib.closing(sqlite3.connect(source)) as database:
            # One read transaction, which in WAL mode holds up no writer.
            database.execute("VACUUM INTO ?", [str(path)])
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
    command = ["pg_dump", "--format=custom", "--no-password", f"--file={path}", make_conninfo(**params)]
    result = subprocess.run(command, env=os.environ | secret, capture_output=True, text=True)
    if result.returncode:
        raise CommandError(f"pg_dump failed: {' '.join(result.stderr.split())}")
