"""Backing up in mid-play, restoring, and moving to PostgreSQL, with the commands in docs/deploying.md."""

import os
import subprocess
import sys

import pytest
from django.core.management import call_command
from django.db import connection

from durban_league import environment
from durban_league.data import backups
from games.models import Entry, Match
from tests.factories import make_finished_match, make_match, make_player
from tests.faults.audit import wait_for_the_end
from tests.support.commands import manage, own_data
from tests.support.processes import wait_until
from tests.support.results import standings
from tests.support.services import postgresql_program

ONE_ROUND = {"end_by": "rounds", "end_at": 1}


def log():
    return set(Entry.objects.values_list("match__slug", "number", "kind", "payload"))


def in_mid_play(site):
    make_finished_match(make_player(), make_player(), public=True, **ONE_ROUND)
    matches = [make_match(make_player(), make_player(), bots=1, end_by="rounds", end_at=2) for _ in range(2)]
    people = [person for match in matches for person in site.seat(match)]
    wait_until(lambda: all(person.furthest > 3 for person in people), what="play to begin")
    return people


def stop(site):
    site.servers[0].kill()
    connection.close()


def play_on(site, people):
    """The same people, with the same cookies, finish the same matches."""
    site.servers[0].env |= site.env
    site.servers[0].start()
    wait_for_the_end(people)
    assert sorted(Match.objects.values_list("sequence", flat=True)) == [1, 2, 3]


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
@pytest.mark.long
def test_a_backup_taken_during_play_restores_and_play_goes_on(site, database):
    if database == "sqlite":
        site.on_sqlite()
    else:
        site.on_postgresql()
        site.env["PATH"] = f"{postgresql_program('pg_dump').parent}{os.pathsep}{os.environ['PATH']}"
    people = in_mid_play(site.serve())
    before = log()
    backup = manage("backup", env=site.env, check=True).stdout.strip()
    stop(site)
    after = log()
    connection.close()

    manage("restore", backup, env=site.env, check=True)

    assert before <= log() <= after
    assert before < after
    play_on(site, people)


@pytest.mark.long
def test_a_site_moves_from_sqlite_to_postgresql_in_mid_match(site):
    people = in_mid_play(site.on_sqlite().serve())
    stop(site)
    entries, counted = log(), standings()[:5]
    dump = site.folder / "site.jsonl.gz"
    leave_out = ["--exclude", "contenttypes", "--exclude", "auth.permission"]
    manage(
        "dumpdata", "--natural-foreign", *leave_out, "--format", "jsonl", "-o", dump, env=site.env, check=True
    )

    site.on_postgresql()
    manage("migrate", env=site.env, check=True)
    manage("loaddata", dump, env=site.env, check=True)

    assert (log(), standings()[:5]) == (entries, counted)
    play_on(site, people)
    assert make_match(make_player(), bots=1).pk == 4


def test_a_backup_never_replaces_a_file_or_invents_a_database(tmp_path):
    env = own_data(tmp_path)
    assert "There is no database" in manage("backup", env=env).stderr
    assert "exists already" in manage("backup", tmp_path / "secret-key", env=env).stderr


def test_no_file_has_a_backups_name_until_it_is_whole(tmp_path, monkeypatch, db):
    monkeypatch.setattr("durban_league.data.secret_key.record", lambda: None)

    def copy(*paths):
        paths[-1].write_text("half")
        assert not list(tmp_path.rglob("*durban-league*"))

    for name in ("backups.copy_sqlite", "postgresql.dump"):
        monkeypatch.setattr(f"durban_league.data.{name}", copy)
    call_command("backup", str(tmp_path))
    assert [path.name[:13] for path in tmp_path.iterdir()] == ["durban-league"]


def test_what_a_killed_backup_left_is_cleared_and_a_running_ones_is_not(tmp_path):
    with subprocess.Popen([sys.executable, "-c", ""]) as ended:
        pass
    for name in (f"{ended.pid}-abc", f"{os.getpid()}-abc", f"{os.getpid()}-rebooted", "earlier_release"):
        (tmp_path / f".unfinished-{name}").mkdir()
        (tmp_path / f".unfinished-{name}" / "unfinished").write_text("half")
    os.utime(tmp_path / f".unfinished-{os.getpid()}-rebooted", (0, 0))
    backups.clear_unfinished(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == [f".unfinished-{os.getpid()}-abc"]


def test_a_file_is_synced_before_it_is_named_and_its_folder_after(tmp_path, monkeypatch):
    synced = []
    key = tmp_path / "secret-key"
    monkeypatch.setattr(os, "fsync", lambda handle: synced.append((os.fstat(handle).st_ino, key.exists())))
    environment.kept_secret(key)
    assert synced == [(key.stat().st_ino, False), (tmp_path.stat().st_ino, True)]
