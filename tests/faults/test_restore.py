import contextlib
import io
import os
import shutil
import sqlite3
from datetime import timedelta
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from durban_league.data import daily, database, folders, locks, lost_ids, postgresql, restoring, secret_key
from tests.support.commands import manage, own_data
from tests.support.services import postgresql_program
from tests.upgrade import releases

DATABASES = releases.DATABASES


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(restoring, "WAIT_SECONDS", 0.2)


def run(*command):
    call_command(*map(str, command), stdout=(said := io.StringIO()))
    return said.getvalue().strip()


def sql(statement):
    with database.connected() as direct:
        cursor = direct.execute(statement)
        rows = cursor.fetchall() if cursor.description else []
        direct.commit()
        return rows


def players():
    return sql("SELECT * FROM accounts_player ORDER BY id")


@pytest.fixture
def load(here, settings, monkeypatch):
    """Gives the site an earlier release's data, and returns its key."""

    def load(kind, release="dadbabf"):
        if kind == "postgresql":
            monkeypatch.setenv("PATH", str(postgresql_program("pg_dump").parent), prepend=os.pathsep)
        (here.folder / "db.sqlite3").unlink(missing_ok=True)
        dump, facts = releases.read(release, kind)
        releases.load(here, kind, dump if kind == "postgresql" else f"{dump} PRAGMA journal_mode=WAL;")
        return facts["secret_key"]

    return load


@pytest.fixture
def backup(request, load, settings):
    """One that holds its key. The site has changed since."""
    settings.SECRET_KEY = load(getattr(request, "param", "sqlite"))
    path = Path(run("backup"))
    sql("UPDATE accounts_player SET nickname = 'Since'")
    return path


@pytest.mark.parametrize("backup", DATABASES, indirect=True)
def test_a_restore_over_another_key_can_be_undone_with_what_it_kept(backup, settings, monkeypatch):
    first_key = settings.SECRET_KEY
    secret_key.replace()
    second_key, since = settings.SECRET_KEY, players()
    sql("CREATE TABLE later (id integer)")
    monkeypatch.chdir(backup.parent)

    said = run("restore", backup.name)
    [kept] = folders.own()
    assert str(backup) in said
    assert str(kept.path) in said
    assert "Since" not in str(players())
    assert settings.SECRET_KEY_FILE.read_text() == first_key != second_key
    with database.connected() as direct:
        assert database.tables(direct).isdisjoint({"later", lost_ids.MARK})

    run("restore", kept.path)
    assert (players(), settings.SECRET_KEY_FILE.read_text()) == (since, second_key)


@pytest.mark.parametrize("backup", DATABASES, indirect=True)
def test_no_id_is_used_again_after_a_restore(backup):
    def next_id(table):
        if database.sqlite_file():
            return sql(f"SELECT coalesce(max(seq), 0) + 1 FROM sqlite_sequence WHERE name = '{table}'")[0][0]
        return sql(f"SELECT nextval(pg_get_serial_sequence('{table}', 'id'))")[0][0]

    run("restore", backup)
    lost_ids.skip_if_restored()
    lost_ids.skip_if_restored()
    # The last of them has never had a row.
    for table in ("accounts_player", "league_event", "league_member", "auth_group"):
        assert lost_ids.SKIPPED < next_id(table) < 2 * lost_ids.SKIPPED


def test_the_latest_backup_is_of_the_restored_data_the_same_day(backup, settings, monkeypatch):
    settings.DAILY_BACKUPS = True
    secret_key.replace()
    daily.back_up()
    replaced = daily.latest().path
    run("restore", backup)
    started_again = timezone.now() + timedelta(seconds=1)
    monkeypatch.setattr(timezone, "now", lambda: started_again)
    daily.back_up()
    daily.back_up()
    assert b"Since" in replaced.read_bytes()
    assert b"Since" not in daily.latest().path.read_bytes()
    assert [copy.number for copy in folders.own() if copy.occasion == daily.DAILY] == [1, 1]


@pytest.mark.parametrize("release", ["dd78670", "dadbabf"])
@pytest.mark.parametrize("kind", DATABASES)
def test_an_earlier_releases_backup_needs_its_key_file(load, here, settings, tmp_path, kind, release):
    key = load(kind, release)
    before, backup = players(), run("backup", tmp_path)
    (here.folder / "db.sqlite3").unlink() if kind == "sqlite" else here.on_postgresql("empty")
    with pytest.raises(CommandError, match="old secret-key file"):
        run("restore", backup)
    (tmp_path / "secret-key").write_text(f"{key}\n")
    assert "no data here before" in run("restore", backup)
    assert (players(), settings.SECRET_KEY_FILE.read_text()) == (before, key)


def test_a_key_that_cannot_match_is_refused_unless_everyone_may_be_logged_out(backup, settings):
    settings.SECRET_KEY, settings.SECRET_KEY_IS_GIVEN = "another", True
    with pytest.raises(CommandError, match="unset DURBAN_SECRET_KEY"):
        run("restore", backup)
    run("restore", backup, "--new-key")
    secret_key.check()
    assert sql(f"SELECT secret, (SELECT count(*) FROM django_session) FROM {secret_key.TABLE}") == [("", 0)]


@pytest.mark.parametrize("backup", DATABASES, indirect=True)
def test_a_bad_file_is_refused_and_nothing_changes(backup, tmp_path):
    whole = backup.read_bytes()
    sql("INSERT INTO django_migrations VALUES (9999, 'games', '9999_later', '2030-01-01')")
    later = Path(run("backup", tmp_path / "later")).read_bytes()
    sql("DELETE FROM django_migrations")
    foreign = Path(run("backup", tmp_path / "foreign")).read_bytes()
    before = players()
    for content, said in [
        (b"", "is empty"),
        (b"name,score\n", "not a backup"),
        (whole[: len(whole) // 2], "cut short"),
        (whole[:-20], "cut short"),
        (whole[:-9000] + bytes(8000) + whole[-1000:], "damaged"),
        (b"PGDMP" if database.sqlite_file() else b"SQLite format 3\0", "DATABASE_URL"),
        (later, "later release"),
        (foreign, "not a Durban League"),
    ]:
        (tmp_path / "bad").write_bytes(content)
        with pytest.raises(CommandError, match=said):
            run("restore", tmp_path / "bad")
    for path, said in [(tmp_path, "is a folder"), (tmp_path / "typo", "does not exist")]:
        with pytest.raises(CommandError, match=said):
            run("restore", path)
    assert (players(), list(folders.local().iterdir())) == (before, [backup])


@pytest.mark.parametrize("backup", DATABASES, indirect=True)
def test_a_running_site_is_refused(backup):
    @contextlib.contextmanager
    def idle_connection():
        with database.connected() as direct:
            database.tables(direct)
            direct.commit()
            yield

    for running in (idle_connection(), locks.on_this_machine(locks.IN_USE, wait=0)):
        with running, pytest.raises(CommandError, match="site is running"):
            run("restore", backup)
    assert "Since" in str(players())


@pytest.mark.parametrize("start", [0, 4096])
def test_a_database_too_damaged_to_back_up_is_kept_as_it_was(backup, start):
    live = database.sqlite_file()
    damaged = live.read_bytes()[:start] + b"damage" * 10_000
    live.write_bytes(damaged)
    assert "just as it was" in run("restore", backup)
    assert [copy.path.read_bytes() for copy in folders.own()] == [damaged]
    assert players()


def test_a_crashed_sites_last_commits_are_kept_and_stay_out_of_the_restored_data(backup, tmp_path):
    live = database.sqlite_file()
    with database.connected() as direct:
        direct.executescript("UPDATE accounts_player SET nickname = 'Last'")
        crashed = shutil.copytree(live.parent, tmp_path / "crashed")
    shutil.copytree(crashed, live.parent, dirs_exist_ok=True)
    run("restore", backup)
    assert "Last" not in str(players())
    for source in (folders.own()[0].path, crashed / live.name):
        run("restore", source)
        assert "Last" in str(players())


@pytest.mark.parametrize("backup", DATABASES, indirect=True)
def test_a_restore_that_is_cut_off_at_its_last_step_leaves_the_old_site(backup, monkeypatch):
    before, replace, call = players(), Path.replace, postgresql.subprocess.call

    def cut(*arguments):
        raise KeyboardInterrupt

    live = database.sqlite_file()
    monkeypatch.setattr(Path, "replace", lambda draft, to: (cut if to == live else replace)(draft, to))
    monkeypatch.setattr(postgresql.subprocess, "call", lambda *args, **more: cut(call(*args, **more)))
    with pytest.raises(KeyboardInterrupt):
        run("restore", backup)
    assert players() == before


@pytest.mark.long
@pytest.mark.parametrize("backup", ["postgresql"], indirect=True)
def test_postgresql_without_a_working_pg_dump(backup, monkeypatch):
    def fail(path):
        raise postgresql.Failed("pg_dump failed: invalid page")

    with monkeypatch.context() as broken:
        broken.setattr(postgresql, "dump", fail)
        schema = run("restore", backup).partition("DROP SCHEMA ")[2].split()[0]
    assert sql(f"SELECT DISTINCT nickname FROM {schema}.accounts_player") == [("Since",)]
    assert "Since" not in str(players())

    with monkeypatch.context() as broken:
        broken.setenv("PATH", "")
        daily.back_up()
    assert "postgresql-client" in daily.last_failure()
    daily.back_up()
    assert (daily.last_failure(), schema.encode() in daily.latest().path.read_bytes()) == ("", False)


@pytest.mark.long
def test_no_command_starts_during_a_restore(here):
    with contextlib.closing(sqlite3.connect(here.folder / locks.IN_USE)) as restore:
        restore.execute("BEGIN EXCLUSIVE")
        assert "being restored" in manage("jobs", env=own_data(here.folder)).stderr
