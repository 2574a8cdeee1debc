"""The secret key, and the copy before migrating, through the commands in docs/deploying.md."""

import gzip
import json
import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from tests.support.browsing import Browsing
from tests.support.commands import manage, own_data
from tests.support.processes import ROOT
from tests.support.server import Server
from tests.support.services import PostgreSQL, postgresql_program

# Each test starts several processes.
pytestmark = pytest.mark.long

GIVEN = "a-key-that-the-host-chose-and-keeps-somewhere-safe"
LOG_IN = """
from django.contrib.sessions.backends.db import SessionStore
session = SessionStore(); session["who"] = "Zoë"; session.create()
"""


@pytest.fixture(scope="module")
def postgresql():
    with PostgreSQL() as service:
        yield service


@pytest.fixture(scope="module")
def migrated(tmp_path_factory):
    """A data folder as earlier releases left it: a key file, a log-in, and no fingerprint."""
    folder = tmp_path_factory.mktemp("migrated")
    manage("migrate", env=own_data(folder), check=True)
    manage("shell", "-c", LOG_IN, env=own_data(folder), check=True)
    return folder


@pytest.fixture
def folder(migrated, tmp_path):
    return shutil.copytree(migrated, tmp_path / "data")


def on_postgresql(folder, url):
    path = f"{postgresql_program('pg_dump').parent}{os.pathsep}{os.environ['PATH']}"
    return own_data(folder, DATABASE_URL=url, PATH=path)


def sql(file, statement):
    with closing(sqlite3.connect(file)) as database, database:
        return database.execute(statement).fetchall()


def key_in_use(env):
    code = "from django.conf import settings; print(settings.SECRET_KEY)"
    return manage("shell", "--no-imports", "-c", code, env=env, check=True).stdout.strip()


def next_season_id(env):
    code = """
from games.league.models import Season
season = Season.objects.get(); season.delete(); season.save(); print(season.pk)
"""
    return int(manage("shell", "-v0", "-c", code, env=env, check=True).stdout)


def refusal(env, command=("serve", "--port", 0)):
    result = manage(*command, env=env)
    assert (result.returncode, "Traceback" in result.stderr) == (1, False)
    return result.stderr


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_one_file_brings_a_guest_back_in_an_empty_folder(tmp_path, postgresql, database):
    old, new = own_data(tmp_path / "old"), own_data(tmp_path / "new")
    if database == "postgresql":
        old = on_postgresql(tmp_path / "old", postgresql.new_database("old"))
        new = on_postgresql(tmp_path / "new", postgresql.new_database("new"))
    with Server(env=old) as server:
        guest = Browsing(server)
        room = guest.post("/play/").headers["Location"]
        backup = manage("backup", env=old, check=True).stdout.strip()
        assert "site is running" in refusal(old, ["restore", backup])
    lost = next_season_id(old)

    manage("restore", backup, env=new, check=True)
    with Server(env=new) as guest.server:
        assert "secret-key" not in guest.server.log
        assert not list((tmp_path / "new").glob("secret-key.*"))
        assert 'id="hand"' in guest.get(room).text
        assert room in guest.get("/").text
    assert lost < 10 < next_season_id(new)
    assert (tmp_path / "new/secret-key").read_text() == (tmp_path / "old/secret-key").read_text()


def test_a_backup_copied_over_a_site_that_crashed_brings_its_key_and_no_other_data(folder, tmp_path):
    backup = Path(manage("backup", env=own_data(folder), check=True).stdout.strip())
    assert backup.stat().st_mode & 0o077 == backup.parent.stat().st_mode & 0o077 == 0
    other = tmp_path / "other"
    other.mkdir()
    (other / "secret-key").write_text("made by some command")
    with closing(sqlite3.connect(tmp_path / "crashed")) as crashed:
        crashed.executescript(
            "PRAGMA journal_mode=WAL; CREATE TABLE later (id); INSERT INTO later VALUES (1)"
        )
        shutil.copy(tmp_path / "crashed-wal", other / "db.sqlite3-wal")
    shutil.copy(backup, other / "db.sqlite3")

    assert key_in_use(own_data(other)) == (folder / "secret-key").read_text()
    assert [file.read_text() for file in other.glob("secret-key.replaced-*")] == ["made by some command"]
    assert sql(other / "db.sqlite3", "SELECT count(*) FROM django_session") == [(1,)]
    assert "unset DURBAN_SECRET_KEY" in refusal(own_data(other, DURBAN_SECRET_KEY=GIVEN))


def test_an_earlier_releases_data_refuses_a_key_that_did_not_sign_it(folder):
    key = (folder / "secret-key").read_text()
    for wrong in ("", "another"):
        (folder / "secret-key").write_text(wrong)
        assert "old secret-key file" in refusal(own_data(folder))
        assert (folder / "secret-key").read_text() == wrong
    # A backup is never refused, and does not vouch for the wrong key.
    manage("backup", env=own_data(folder), check=True)
    (folder / "secret-key").write_text(key)
    assert key_in_use(own_data(folder)) == key


def test_an_emptied_key_file_is_mended_aloud(folder):
    key = (folder / "secret-key").read_text()
    manage("backup", env=own_data(folder), check=True)
    (folder / "secret-key").write_bytes(bytes(len(key)))
    assert "was empty" in manage("clearsessions", env=own_data(folder), check=True).stderr
    assert (folder / "secret-key").read_text() == key


def test_a_given_key_stays_out_of_backups_and_a_lost_one_is_replaced_only_on_purpose(folder):
    sql(folder / "db.sqlite3", "DELETE FROM django_session")
    given = own_data(folder, DURBAN_SECRET_KEY=GIVEN)
    backup = Path(manage("backup", env=given, check=True).stdout.strip())
    assert GIVEN.encode() not in backup.read_bytes() + (folder / "db.sqlite3").read_bytes()

    said = refusal(own_data(folder), ["jobs"])
    assert "Set DURBAN_SECRET_KEY" in said
    assert "replace_key" in said
    manage("replace_key", env=own_data(folder), check=True)
    assert key_in_use(own_data(folder)) == (folder / "secret-key").read_text()


@pytest.mark.parametrize(
    "command", [["migrate"], ["createsuperuser", "--noinput", "--username=Bo", "--email="]]
)
def test_a_half_migrated_database_is_copied_with_its_key_and_then_migrated(folder, command):
    sql(folder / "db.sqlite3", "DROP TABLE django_session")
    sql(folder / "db.sqlite3", "DELETE FROM django_migrations WHERE app = 'sessions'")
    manage(*command, env=own_data(folder), check=True)
    [copy] = (folder / "backups").iterdir()
    applied = "SELECT count(*) FROM django_migrations WHERE app = 'sessions'"
    assert (sql(copy, applied), sql(folder / "db.sqlite3", applied)) == ([(0,)], [(1,)])
    assert (folder / "secret-key").read_bytes() in copy.read_bytes()


def test_a_migration_that_keeps_failing_keeps_one_copy(folder):
    sql(folder / "db.sqlite3", "DELETE FROM django_migrations WHERE app = 'sessions'")
    for _ in range(2):
        assert "already exists" in refusal(own_data(folder))
    assert len(list((folder / "backups").iterdir())) == 1


def test_nothing_is_migrated_without_its_copy(folder):
    sql(folder / "db.sqlite3", "DELETE FROM django_migrations WHERE app = 'sessions'")
    (folder / "backups").touch()
    assert "must be copied before it is migrated" in refusal(own_data(folder))


def test_a_later_releases_database_is_refused(folder):
    later = "INSERT INTO django_migrations (app, name, applied) VALUES ('games', '9999_later', '2030-01-01')"
    sql(folder / "db.sqlite3", later)
    (folder / "db.sqlite3").chmod(0o644)
    for command in (["serve", "--port", 0], ["jobs"]):
        assert "A later release has migrated" in refusal(own_data(folder), command)
    assert (folder / "db.sqlite3").stat().st_mode & 0o077 == 0


def test_a_database_that_cannot_hold_every_name_is_refused(tmp_path, postgresql):
    with psycopg.connect(postgresql.url, autocommit=True) as server:
        server.execute("CREATE DATABASE ascii ENCODING SQL_ASCII TEMPLATE template0")
    url = postgresql.url.removesuffix("postgres") + "ascii"
    assert "encoding is SQL_ASCII" in refusal(own_data(tmp_path, DATABASE_URL=url))


def test_moving_to_postgresql_on_another_machine_keeps_the_key_and_exact_times(tmp_path, postgresql):
    club = ROOT / "tests/upgrade/data/dadbabf"
    (tmp_path / "secret-key").write_text(json.loads((club / "sqlite.json").read_bytes())["secret_key"])
    with closing(sqlite3.connect(tmp_path / "db.sqlite3")) as database:
        database.executescript((club / "sqlite.sql").read_text("utf-8"))
    old, new = own_data(tmp_path), on_postgresql(tmp_path / "new", postgresql.new_database("moved"))
    manage("migrate", env=old, check=True)
    manage("shell", "-c", "from tests.support.newer_data import write; write()", env=old, check=True)
    dump, again = tmp_path / "site.jsonl.gz", tmp_path / "again.jsonl.gz"
    dumpdata = ["dumpdata", "--natural-foreign", "-e", "contenttypes", "-e", "auth.permission"]
    manage(*dumpdata, "--format", "jsonl", "--output", dump, env=old, check=True)
    assert dump.stat().st_mode & 0o077 == 0
    manage("migrate", env=new, check=True)
    manage("loaddata", dump, env=new, check=True)

    links = """
from accounts.models import Player
from games.friends.handles import page_of
print([page_of(player) for player in Player.objects.order_by("pk")])
"""
    before, after = (manage("shell", "-c", links, env=env, check=True).stdout for env in (old, new))
    assert "/friends/" in before
    assert before == after
    manage(*dumpdata, "--format", "jsonl", "--output", again, env=new, check=True)
    assert rows(again) == rows(dump)
    assert {model for model, _ in rows(again)} >= {
        "learn.progress",
        "daily.sharer",
        "games.partnership",
        "league.bye",
    }

    # Going backwards is migrating too.
    manage("migrate", "sessions", "zero", env=new, check=True)
    [copy] = (tmp_path / "new/backups").iterdir()
    assert b"django_session" in subprocess.check_output([postgresql_program("pg_restore"), "--list", copy])


def rows(dump):
    with gzip.open(dump) as lines:
        return {(row["model"], row["pk"]): row["fields"] for row in map(json.loads, lines)}


def test_sqlite_syncs_every_commit(folder):
    code = "from django.db import connection as c; print(c.cursor().execute('PRAGMA synchronous').fetchone())"
    assert manage("shell", "-v0", "-c", code, env=own_data(folder), check=True).stdout == "(2,)\n"


def test_demo_does_not_migrate_from_under_a_running_server(folder):
    sql(folder / "db.sqlite3", "DROP TABLE django_session")
    sql(folder / "db.sqlite3", "DELETE FROM django_migrations WHERE app = 'sessions'")
    with closing(sqlite3.connect(folder / "server.lock")) as server:
        server.execute("BEGIN EXCLUSIVE")
        assert "Another server" in manage("demo", "--remove", env=own_data(folder)).stderr
    assert sql(folder / "db.sqlite3", "SELECT name FROM django_migrations WHERE app = 'sessions'") == []
