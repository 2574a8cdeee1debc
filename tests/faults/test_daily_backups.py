import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from durban_league.data import backups, daily, folders, locks


@pytest.fixture(autouse=True)
def small_site(here):
    with closing(sqlite3.connect(here.folder / "db.sqlite3")) as database:
        database.executescript("""
            PRAGMA journal_mode=WAL;
            CREATE TABLE django_migrations (app, name);
            INSERT INTO django_migrations VALUES ('accounts', '0001_initial'), ('games', '0001_initial');
        """)


@pytest.fixture
def days(monkeypatch):
    """`days(3)` runs the chore on each of the next three days, and `days(1, apart=-9)` nine days ago."""
    monkeypatch.setattr("os.fsync", lambda handle: None)

    def run(count, apart=1):
        for _ in range(count):
            then = timezone.now() + timedelta(days=apart)
            monkeypatch.setattr(timezone, "now", lambda then=then: then)
            daily.back_up()

    return run


@pytest.fixture
def second_disk(settings, tmp_path):
    settings.BACKUP_DIR = tmp_path / "disk"
    settings.BACKUP_DIR.mkdir()
    return settings.BACKUP_DIR


def ages():
    return [(timezone.now() - copy.time).days for copy in reversed(folders.own())]


def test_one_private_backup_is_made_at_once_and_again_only_if_it_goes():
    assert daily.latest() is None
    daily.back_up()
    daily.back_up()
    [file] = folders.local().iterdir()
    assert (daily.latest().path, daily.last_failure(), file.stat().st_mode & 0o077) == (file, "", 0)
    file.unlink()
    daily.back_up()
    assert daily.latest().path.exists()


def test_seven_daily_and_four_weekly_are_kept_and_nothing_outlasts_the_privacy_page(days, settings):
    days(1)
    before = backups.make_before("migrating")
    days(28)
    assert before.exists()
    for _ in range(13):
        days(1)
        assert max(ages()) < settings.BACKUP_DAYS
    assert ages() == [0, 1, 2, 3, 4, 5, 6, 13, 20, 27, 34]


def test_files_made_by_hand_copied_or_renamed_are_never_deleted(days):
    days(2)
    call_command("backup")
    made = daily.latest().path
    for name in (f"{made.stem} (copy).sqlite3", made.name.replace("-2027", "-2020"), f"{made.name}.keep"):
        shutil.copy(made, made.with_name(name))
    by_hand = set(made.parent.iterdir()) - {copy.path for copy in folders.own()}
    days(8, apart=10)
    assert not made.exists()
    assert [path.exists() for path in by_hand] == [True] * 4


@pytest.mark.parametrize("jump", [400, -400, -3])
def test_a_long_time_off_or_a_wrong_clock_costs_no_history_and_misses_no_day(days, jump):
    days(16)
    days(1, apart=jump)
    days(1, apart=1 - jump)
    assert [copy.number for copy in folders.own()] == [1, 8, *range(12, 19)]
    assert daily.latest().time.date() == timezone.now().date()


def test_many_restores_in_a_day_push_no_older_backup_out(days, monkeypatch):
    morning = timezone.localtime().replace(hour=6)
    monkeypatch.setattr(timezone, "now", lambda: morning)
    days(9)
    before = folders.own()
    for _ in range(8):
        daily.note_restore()
        days(1, apart=1 / 24)
    assert folders.own()[: len(before)] == before
    assert len(folders.own()) == len(before) + 8


def test_nothing_goes_while_new_backups_fail_their_check(days, monkeypatch, caplog):
    days(8)
    good = set(folders.local().iterdir())
    with monkeypatch.context() as broken:
        broken.setattr(backups, "copy_sqlite", lambda path: path.write_bytes(b"SQLite format 3\0" * 256))
        days(3, apart=30)
    assert set(folders.local().iterdir()) == good
    assert "failed its check" in daily.last_failure()
    assert caplog.text.count("failed its check") == 1
    daily.back_up()
    assert daily.last_failure() == ""


@pytest.mark.parametrize("free", [0, daily.SPARE])
def test_a_backup_leaves_room_for_the_site(monkeypatch, free):
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=free))
    daily.back_up()
    assert "too full" in daily.last_failure()
    assert not list(folders.local().iterdir())


@pytest.mark.parametrize(("mount_point", "said"), [(False, "is missing"), (True, "Mount its disk or")])
def test_a_second_disk_that_is_away_is_reported_and_used_again(days, second_disk, mount_point, said):
    days(1)
    away = second_disk.rename(second_disk.with_name("away"))
    if mount_point:
        second_disk.mkdir()
    days(1)
    assert said in daily.last_failure()
    assert daily.latest().path.parent == folders.local()
    with pytest.raises(CommandError, match=said):
        call_command("backup")
    assert (second_disk.exists(), list(second_disk.glob("*"))) == (mount_point, [])

    away.replace(second_disk)
    daily.back_up()
    assert (daily.latest().path.parent, daily.last_failure()) == (second_disk, "")


def test_a_copy_of_the_site_that_shares_its_folder_leaves_its_backups(days, second_disk, settings, tmp_path):
    days(3)
    first = folders.own()
    settings.DATA_DIR = shutil.copytree(settings.DATA_DIR, tmp_path / "copy")
    assert daily.latest() is None
    days(9, apart=10)
    assert [copy.path.exists() for copy in first] == [True] * 3


def test_backups_from_before_a_new_key_or_folder_still_go(days, settings, request):
    days(3)
    settings.SECRET_KEY = "a new one"
    request.getfixturevalue("second_disk")
    days(7, apart=30)
    assert not list(folders.local().iterdir())


def test_a_second_job_process_leaves_it_to_the_first():
    with locks.on_this_machine("backup.lock", wait=0):
        daily.back_up()
    assert (daily.latest(), daily.last_failure()) == (None, "")


def test_a_player_who_is_writing_does_not_hold_it_up(here, days):
    days(1)
    with closing(sqlite3.connect(here.folder / "db.sqlite3")) as player:
        player.execute("DELETE FROM django_migrations")
        days(1)
    assert (ages(), daily.last_failure()) == ([0, 1], "")
