"""PostgreSQL's own programs, which write and read its backups."""

import contextlib
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Collection
from pathlib import Path
from typing import IO

from django.core.management import CommandError
from django.db import connection
from psycopg.conninfo import make_conninfo

from durban_league.data import lost_ids

# Starts the name of a schema in which `restore` keeps tables that it could not dump.
SET_ASIDE = "durban_league_replaced_"
COPY = re.compile(rb"COPY \S+\.(\w+) \((.*)\) FROM stdin;")
END_OF_COPY = b"\\.\n"

Rows = dict[str, list[dict[str, str]]]


class Failed(CommandError):
    """A program ran, and reported an error."""


def dump(path: Path) -> None:
    address, env = _login()
    command = [_program("pg_dump"), "--format=custom", "--no-password", f"--file={path}"]
    command += [f"--exclude-table={lost_ids.MARK}", f"--exclude-schema={SET_ASIDE}*", address]
    result = subprocess.run(command, env=env, capture_output=True)
    if result.returncode:
        raise _failed("pg_dump", result.stderr)


def read(path: Path, tables: Collection[str]) -> Rows:
    """Unpacks the whole archive, which finds any damage, and returns the rows of these tables."""
    found: Rows = {}
    with tempfile.TemporaryFile() as errors:
        with subprocess.Popen(_unpack(path), stdout=subprocess.PIPE, stderr=errors) as process:
            assert process.stdout
            for line in process.stdout:
                if copy := COPY.match(line):
                    table, columns = copy[1].decode(), copy[2].decode().split(", ")
                    rows = _rows(process.stdout, columns, wanted=table in tables)
                    if table in tables:
                        found[table] = rows
        if process.returncode:
            errors.seek(0)
            raise _failed("pg_restore", errors.read())
    return found


def load(path: Path, before: str, after: str) -> None:
    """Runs the archive between two scripts, in one transaction. The COMMIT is sent last, so psql rolls back
    if its input ends early. With --single-transaction it would commit."""
    address, env = _login()
    command = [_program("psql"), "--no-psqlrc", "--no-password", "--set=ON_ERROR_STOP=1", address]
    with tempfile.TemporaryFile() as errors:
        psql = subprocess.Popen(
            command, env=env, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=errors
        )
        assert psql.stdin
        unpacked = False
        with contextlib.suppress(BrokenPipeError), psql.stdin:
            psql.stdin.write(f"BEGIN; SET client_min_messages = error; {before}\n".encode())
            psql.stdin.flush()
            if unpacked := not subprocess.call(_unpack(path), stdout=psql.stdin, stderr=errors):
                psql.stdin.write(f"RESET search_path; {after} COMMIT;\n".encode())
        if psql.wait() or not unpacked:
            errors.seek(0)
            raise _failed("Loading the backup", errors.readline())


def _rows(lines: IO[bytes], columns: list[str], wanted: bool) -> list[dict[str, str]]:
    rows = []
    for line in lines:
        if line == END_OF_COPY:
            break
        if wanted:
            values = line.decode(errors="replace").rstrip("\n").replace("\\\\", "\\").split("\t")
            rows.append(dict(zip(columns, values, strict=False)))
    return rows


def _unpack(path: Path) -> list[str]:
    return [_program("pg_restore"), "--no-owner", "--no-acl", "--no-comments", "--file=-", str(path)]


def _program(name: str) -> str:
    if not (path := shutil.which(name)):
        raise CommandError(f"PostgreSQL's backups need {name} on PATH (Debian's postgresql-client has it).")
    return path


def _login() -> tuple[str, dict[str, str]]:
    params = {
        key: str(value)
        for key, value in connection.get_connection_params().items()
        if isinstance(value, str | int)
    }
    # Not on the command line, where other users could read it.
    secret = {"PGPASSWORD": params.pop("password")} if "password" in params else {}
    return make_conninfo(**params), os.environ | secret


def _failed(what: str, said: bytes) -> Failed:
    return Failed(f"{what} failed: {' '.join(said.decode(errors='replace').split())}")
