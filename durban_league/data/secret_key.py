"""Keeps the secret key and the data together: under any other key, every guest is lost.

The database holds the key's fingerprint, and the key itself if the site made it. The key file is then a
copy, which settings.py can read while the database is down.
"""

import contextlib
import hashlib
import sys
from collections.abc import Iterable
from typing import Any, NamedTuple

from django.conf import settings
from django.core.management import CommandError
from django.core.signing import BadSignature, Signer

from durban_league import environment as env
from durban_league.data import database, files, lost_ids

TABLE = "durban_league_sitekey"
MAKE_TABLE = (
    f"CREATE TABLE IF NOT EXISTS {TABLE} "
    "(id integer PRIMARY KEY, fingerprint text NOT NULL, secret text NOT NULL)"
)
SESSION_SALT = "django.contrib.sessions.SessionStore"
# Any number will do, as long as every machine uses the same.
KEY_LOCK = 8_888_887


class Stored(NamedTuple):
    fingerprint: str
    secret: str


def fingerprint(key: str) -> str:
    return hashlib.sha256(f"fingerprint {key}".encode()).hexdigest()


def adopt() -> None:
    """Switches to the key stored in the database. Call it before the apps load, since they cache the key."""
    if settings.SECRET_KEY_IS_GIVEN or _no_database():
        return
    with database.connected() as direct:
        stored = _stored(direct)
    if stored and stored.secret:
        _use(stored.secret)


def check() -> None:
    """Refuses a key that the data was not written with."""
    if _no_database():
        return
    with database.connected() as direct:
        stored = _stored(direct)
        if _matches(direct, stored):
            return
    source = "DURBAN_SECRET_KEY" if settings.SECRET_KEY_IS_GIVEN else settings.SECRET_KEY_FILE
    raise CommandError(
        f"The secret key in {source} does not match this data, and with it every guest would be lost. "
        f"{advice(stored)} To go on with a new key, and log everyone out, run the command `replace_key`."
    )


def advice(stored: Stored | None) -> str:
    if stored and stored.secret:
        return "The data holds its own key: unset DURBAN_SECRET_KEY, and try again."
    if stored:
        return "Set DURBAN_SECRET_KEY to the key that the site had."
    return (
        f"Copy the site's old secret-key file to {settings.SECRET_KEY_FILE}, or, if it had "
        "DURBAN_SECRET_KEY, set that as it was."
    )


def fits(key: str, stored: Stored | None, sessions: Iterable[str]) -> bool:
    if stored:
        return stored.fingerprint == fingerprint(key)
    # Earlier releases left no fingerprint, but their sessions are signed.
    signer, matches = Signer(key=key, salt=SESSION_SALT), True
    for signed in sessions:
        with contextlib.suppress(BadSignature):
            signer.unsign(signed)
            return True
        matches = False
    return matches


def script_to_store(key: str) -> str:
    """SQL for a restore, which has no connection to PostgreSQL to pass parameters through."""
    secret = "" if settings.SECRET_KEY_IS_GIVEN else key
    escaped = secret.replace("'", "''")
    values = f"1, '{fingerprint(key)}', '{escaped}'"
    return f"{MAKE_TABLE}; DELETE FROM {TABLE}; INSERT INTO {TABLE} VALUES ({values});"


def record() -> None:
    """Stores the key in the database, unless the data was written with another."""
    with database.connected() as direct:
        stored = _stored(direct)
        if _matches(direct, stored) and stored != _current():
            _store(direct, replacing=stored is not None)


def replace() -> None:
    """Switches to DURBAN_SECRET_KEY, or else to a new key. Deletes the sessions, which the old key signed."""
    if not settings.SECRET_KEY_IS_GIVEN:
        _use(env.new_secret())
    with database.connected() as direct:
        direct.execute("DELETE FROM django_session")
        _store(direct, replacing=True)


def _no_database() -> bool:
    """Connecting would make an empty one."""
    path = database.sqlite_file()
    return path is not None and not path.exists()


def _current() -> Stored:
    key = settings.SECRET_KEY
    return Stored(fingerprint(key), "" if settings.SECRET_KEY_IS_GIVEN else key)


def _stored(direct: Any) -> Stored | None:
    if TABLE not in database.tables(direct):
        return None
    row = direct.execute(f"SELECT fingerprint, secret FROM {TABLE}").fetchone()
    return Stored(*row) if row else None


def _matches(direct: Any, stored: Stored | None) -> bool:
    has_sessions = not stored and "django_session" in database.tables(direct)
    rows = direct.execute("SELECT session_data FROM django_session").fetchall() if has_sessions else []
    return fits(settings.SECRET_KEY, stored, (signed for (signed,) in rows))


def _store(direct: Any, replacing: bool) -> None:
    if not settings.SECRET_KEY_IS_GIVEN:
        _keep_in_file(settings.SECRET_KEY)
    if database.sqlite_file():
        values = "1, ?, ?"
    else:
        values = "1, %s, %s"
        # Machines that start together would race to make the table. The first one's key stays.
        direct.execute("SELECT pg_advisory_xact_lock(%s)", [KEY_LOCK])
    if TABLE not in database.tables(direct):
        direct.execute(lost_ids.MAKE_MARK)
    direct.execute(MAKE_TABLE)
    if replacing:
        direct.execute(f"DELETE FROM {TABLE}")
    direct.execute(f"INSERT INTO {TABLE} VALUES ({values}) ON CONFLICT DO NOTHING", _current())
    direct.commit()


def _use(key: str) -> None:
    for name, value in {"SECRET_KEY": key, **env.cookie_names(key)}.items():
        setattr(settings, name, value)
    _keep_in_file(key)


def _keep_in_file(key: str) -> None:
    path = settings.SECRET_KEY_FILE
    before = env.read_secret(path) if path.exists() else ""
    if before == key:
        return
    if settings.SECRET_KEY_FILE_IS_NEW:  # this process made that key, and has signed nothing with it
        files.write(path, key)
        return
    if before:
        # It may be the only copy of the key to some other backup.
        aside = path.with_name(f"{path.name}.replaced-{fingerprint(before)[:8]}")
        files.write(aside, before)
        was = f"held another key, which is now in {aside.name}"
    else:
        was = "was empty"
    files.write(path, key)
    print(f"{path} {was}. It now holds the secret key of this data.", file=sys.stderr)
