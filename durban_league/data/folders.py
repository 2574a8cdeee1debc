"""Where backups go, and how the site tells its own from any other file there."""

import contextlib
import hashlib
import re
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.core.management import CommandError
from django.utils import timezone

from durban_league.data import database, files, secret_key

NAME = re.compile(r"durban-league-(\d{8}T\d{6}Z)-(\w{8})-([a-z-]+?)(?:-(\d+))?\.(?:sqlite3|dump)(?:-wal)?")
# An unmounted disk leaves an empty folder of the same name, which lacks this file.
MARKER = ".durban-league-backups"


class Backup(NamedTuple):
    path: Path
    time: datetime
    occasion: str
    number: int  # daily backups are counted, since the clock may jump


def local() -> Path:
    return Path(settings.DATA_DIR, "backups")


def chosen() -> Path:
    """The host's folder if there is one. It is never made here, where it would land on the wrong disk."""
    folder: Path | None = settings.BACKUP_DIR
    if not folder:
        return local()
    try:
        if not folder.is_dir():
            raise CommandError(
                f"The backup folder {folder} is missing. Mount its disk, make the folder, or correct "
                "DURBAN_BACKUP_DIR."
            )
        if read_note("folder") == str(folder) and on_data_disk(folder) and not (folder / MARKER).exists():
            raise CommandError(
                f"The backup folder {folder} is not the one that was there before. Mount its disk or, if it "
                f"is the right folder, make an empty file named {MARKER} in it."
            )
        (folder / MARKER).touch(files.PRIVATE)
    except OSError as error:
        raise CommandError(f"Cannot write to the backup folder {folder}: {error.strerror}.") from error
    write_note("folder", str(folder))
    return folder


def on_data_disk(folder: Path) -> bool:
    return folder.stat().st_dev == Path(settings.DATA_DIR).stat().st_dev


def by_hand(folder: Path) -> Path:
    return folder / f"durban-league-{_now()}.{_suffix()}"


def new(folder: Path, occasion: str, number: int = 0) -> Path:
    """A name for a copy that the site will one day delete. It is signed, so that no file that was made by
    hand, renamed, or made by another site is taken for one."""
    key, stamp = secret_key.fingerprint(settings.SECRET_KEY), _now()
    # The site must still know its files after its key has changed.
    write_note("keys", " ".join(sorted(_keys())))
    signature = _signature(key, folder, stamp, occasion, number)
    ending = f"{occasion}-{number}" if number else occasion
    return folder / f"durban-league-{stamp}-{signature}-{ending}.{_suffix()}"


def own() -> list[Backup]:
    """The copies that this site made by itself, in the order of their numbers."""
    found, keys = [], _keys()
    for folder in {local(), settings.BACKUP_DIR or local()}:
        with contextlib.suppress(OSError):  # `chosen` reports it
            for path in folder.iterdir():
                if name := NAME.fullmatch(path.name):
                    stamp, signature, occasion, number = name[1], name[2], name[3], int(name[4] or 0)
                    if any(signature == _signature(key, folder, stamp, occasion, number) for key in keys):
                        found.append(Backup(path, datetime.fromisoformat(stamp), occasion, number))
    return sorted(found, key=lambda backup: (backup.number, backup.time))


def read_note(name: str) -> str:
    """Notes are files, and not rows, because they are about this machine and must outlast a restore."""
    try:
        return _note(name).read_text("utf-8", "replace")
    except OSError:
        return ""


def write_note(name: str, text: str) -> None:
    if read_note(name) != text:
        with contextlib.suppress(OSError):  # a full disk must not stop a backup to another
            _note(name).parent.mkdir(mode=0o700, exist_ok=True)
            files.write(_note(name), text)


def _note(name: str) -> Path:
    return Path(settings.DATA_DIR, "notes", name)


def _keys() -> set[str]:
    return {secret_key.fingerprint(settings.SECRET_KEY), *read_note("keys").split()}


def _signature(key: str, folder: Path, stamp: str, occasion: str, number: int) -> str:
    # A copy of a site has its key, but another data folder. Its own backups/ moves with that folder.
    site = "" if folder == local() else settings.DATA_DIR
    return hashlib.sha256(f"{key} {site} {stamp} {occasion} {number}".encode()).hexdigest()[:8]


def _now() -> str:
    return f"{timezone.now():%Y%m%dT%H%M%SZ}"


def _suffix() -> str:
    return "sqlite3" if database.sqlite_file() else "dump"
