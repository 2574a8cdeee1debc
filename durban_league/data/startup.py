"""What a process that uses the site's data does first, before Django loads the apps."""

import contextlib
import os

from django.core.management import CommandError

from durban_league import environment as env
from durban_league.data import database, locks, lost_ids, secret_key


def keep_files_private() -> None:
    # The database, backups and dumps hold the log-ins and the secret key.
    os.umask(0o077)


def open_data(*, record_key: bool, any_key: bool = False) -> None:
    keep_files_private()
    try:
        locks.share_until_exit(locks.IN_USE)
    except locks.Busy:
        env.refuse("A backup is being restored. Try again when that has finished.")
    # A broken database or data folder is reported by the next code that uses it.
    with contextlib.suppress(OSError, database.driver_error()):
        database.set_aside_stale_wal()
        if record_key:
            secret_key.record()
        secret_key.adopt()
        if not any_key:
            try:
                secret_key.check()
            except CommandError as error:
                env.refuse(str(error))
        if record_key:
            lost_ids.skip_if_restored()
