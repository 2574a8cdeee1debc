"""The two slow parts of a first start, done once and then copied: migrating, and compressing static files.

Each result is cached under a hash of what it is made from.
"""

import functools
import hashlib
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import django
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from common import assets
from tests.support.commands import own_data
from tests.support.processes import ROOT
from tests.support.services import PostgreSQL, postgresql_program

CACHE = ROOT / ".pytest_cache" / "prepared" / Path(sys.prefix).name


def copy_sqlite(folder):
    """Gives a data folder a database with every migration applied, and no secret key yet."""
    made = _cached("sqlite", _migrations(), lambda draft: _run("migrate", draft))
    shutil.copyfile(made / "db.sqlite3", Path(folder, "db.sqlite3"))


def copy_postgresql(url):
    """The same, into an empty database, whose address it returns."""

    def make(draft):
        with PostgreSQL() as source:
            _run("migrate", draft, DATABASE_URL=source.url)
            subprocess.run(
                [postgresql_program("pg_dump"), "-Fc", "-f", draft / "dump", source.url], check=True
            )

    restore = postgresql_program("pg_restore")
    made = _cached("postgresql", _migrations() + bytes(restore), make)
    subprocess.run([restore, "--no-owner", "--single-transaction", "-d", url, made / "dump"], check=True)
    return url


def copy_static_files(folder):
    if not (target := Path(folder, "static")).exists():
        inputs = assets.version().encode() + _source(assets)
        shutil.copytree(_cached("static", inputs, lambda draft: _run("collect", draft)) / "static", target)


@functools.cache
def _migrations():
    found = MigrationLoader(None).disk_migrations
    return _source(django, *(sys.modules[found[key].__module__] for key in sorted(found)))


def _source(*modules):
    return b"".join(Path(module.__file__).read_bytes() for module in (sys.modules[__name__], *modules))


def _cached(kind, inputs, make):
    folder = CACHE / f"{kind}-{hashlib.sha256(inputs).hexdigest()[:12]}"
    CACHE.mkdir(parents=True, exist_ok=True)
    # A file lock that works on every system, so that only one of pytest-xdist's processes does the work.
    with closing(sqlite3.connect(CACHE / f"{kind}.lock", timeout=300)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        if not folder.exists():
            for outdated in CACHE.glob(f"{kind}-*"):
                shutil.rmtree(outdated)
            draft = Path(tempfile.mkdtemp(prefix=f"{kind}-", dir=CACHE))
            make(draft)
            draft.rename(folder)
    return folder


def _run(step, folder, **env):
    env = os.environ | own_data(folder, DJANGO_SETTINGS_MODULE="tests.support.server_settings", **env)
    subprocess.run([sys.executable, "-m", __name__, step], cwd=ROOT, env=env, check=True)


def _migrate():
    """Without `post_migrate`, whose receivers are not in the hash: whoever uses the copy runs them."""
    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())
    connection.close()


if __name__ == "__main__":
    django.setup()
    {"migrate": _migrate, "collect": assets.collect}[sys.argv[1]]()
