"""The backup that the site makes every day, and the deleting of older ones."""

import contextlib
import logging
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.utils import timezone

from durban_league.data import backups, database, folders, locks
from durban_league.data.folders import Backup

logger = logging.getLogger(__name__)

DAILY = "daily"
DAYS, WEEKS = 7, 4
# Left free beside a backup. On its own disk the database also gets room to double.
SPARE = 100 * backups.MB
# Any number will do, as long as every machine uses the same.
BACKUP_LOCK = 8_888_886


def latest() -> Backup | None:
    return next(reversed(_dailies()), None)


def last_failure() -> str:
    """What is wrong and what to do about it, or "" if the last try went well."""
    if failure := folders.read_note("failure"):
        return failure
    try:
        # A disk that is quite full has no room for the note either.
        backups.require_room(settings.DATA_DIR, backups.LEAST_SPARE)
    except CommandError as error:
        return str(error)
    return ""


def back_up() -> None:
    """Makes today's backup if there is none yet."""
    if not settings.DAILY_BACKUPS:
        return
    with (
        contextlib.suppress(locks.Busy),
        locks.on_this_machine("backup.lock", wait=0),
        locks.on_every_machine(BACKUP_LOCK),
    ):
        failure = _try_each_folder()
        if failure and failure != folders.read_note("failure"):
            logger.error("The daily backup: %s", failure)
        folders.write_note("failure", failure)


def note_restore() -> None:
    """Asks for another backup today, since the latest is of the data that was replaced: on a new machine,
    an empty site."""
    if last := latest():
        folders.write_note("replaced", last.path.name)


def outdated(copies: list[Backup]) -> list[Backup]:
    """All but the last seven dailies and four weekly ones before them, and other copies of that age. Age is
    measured from those seven and not from now, so that a clock that jumps deletes nothing."""
    dailies = [copy for copy in copies if copy.occasion == DAILY]
    numbers = sorted({copy.number for copy in dailies})
    if len(numbers) < DAYS:
        return []
    weeks = [number for number in numbers[:-DAYS] if number % DAYS == 1][-WEEKS:]
    recent = [copy for copy in dailies if copy.number in numbers[-DAYS:]]
    weekly = [copy for copy in dailies if copy.number in weeks]
    others = [copy for copy in copies if copy.occasion != DAILY]

    def is_young(copy: Backup) -> bool:
        day = timezone.localdate(copy.time)
        return any(abs(timezone.localdate(one.time) - day) <= timedelta(weeks=WEEKS) for one in recent)

    kept = [*recent, *filter(is_young, weekly + others)]
    return [copy for copy in copies if copy not in kept]


def _try_each_folder() -> str:
    try:
        folder = folders.chosen()
        if not ((last := _todays()) and last.path.parent == folder):
            _make(folder)
    except CommandError as error:
        if settings.BACKUP_DIR:
            # A backup on the first disk is better than none.
            with contextlib.suppress(CommandError):
                if not _todays():
                    _make(folders.local())
                return f"{error} Until then, backups go to {folders.local()}."
        return str(error)
    return ""


def _make(folder: Path) -> None:
    last, noted = latest(), folders.read_note("count")
    # The note counts those on a disk that is away.
    number = max(last.number if last else 0, int(noted) if noted.isdecimal() else 0)
    # Backups after a restore share the day's number, so that trying several files pushes no older one out.
    if not (last and _is_from_today(last) and _is_replaced(last)):
        number += 1
    try:
        shares_disk = folder == folders.local() or folders.on_data_disk(folder)
        spare = SPARE + (database.size() if shares_disk else 0)
        path = backups.make(folders.new(folder, DAILY, number), checked=True, spare=spare)
        folders.write_note("count", str(number))
        logger.info("Backed up to %s%s", path, ", on the same disk as the data folder" * shares_disk)
        for copy in outdated(folders.own()):
            copy.path.unlink(missing_ok=True)
    except (OSError, database.driver_error()) as error:
        raise CommandError(f"Cannot keep backups in {folder}: {error}.") from error


def _todays() -> Backup | None:
    last = latest()
    return last if last and _is_from_today(last) and not _is_replaced(last) else None


def _is_from_today(copy: Backup) -> bool:
    return timezone.localdate(copy.time) == timezone.localdate()


def _is_replaced(copy: Backup) -> bool:
    return copy.path.name == folders.read_note("replaced")


def _dailies() -> list[Backup]:
    return [copy for copy in folders.own() if copy.occasion == DAILY]
