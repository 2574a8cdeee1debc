"""Keeps the secret key and the data together: under any other key, every guest is lost.

The database holds the key's fingerprint, and the key itself if the site made it. The key file is then a
copy, which settings.py can read while the database is away.
"""

import contextlib
import hashlib
import sys
from typing import Any, NamedTuple

from django.conf import settings
from django.core.management import CommandError
from django.core.signing import BadSignature, Signer

from durban_league import environment as env
from durban_league.data import database, files, lost_ids

TABLE = "durban_league_sitekey"
SESSION_SALT = "django.contrib.sessions.SessionStore"
# Any number will do, as long as every machine uses the same.
KEY_LOCK = 8_888_887


class Stored(NamedTuple):
    fingerprint: str
    secret: str


def fingerprint(key: str) -> str:
    return hashlib.sha256(f"fingerprint {key}".encode()).hexdigest()


def adopt() -> None:
    """Takes up the key that the data holds. Call it before the apps load, since they keep what they read."""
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
        if _fits(direct, stored):
            return
    if not settings.SECRET_KEY_IS_GIVEN:
        wrong = f"The secret key in {settings.SECRET_KEY_FILE}"
    else:
        wrong = "The secret key in DURBAN_SECRET_KEY"
    if stored and stored.secret:
        mend = "The data holds its own key: unset DURBAN_SECRET_KEY, and start again."
    elif stored:
        mend = "Set DURBAN_SECRET_KEY to the key that the site had."
    else:
        mend = (
            f"Copy the site's old secret-key file to {settings.SECRET_KEY_FILE}, or, if it had "
            "DURBAN_SECRET_KEY, set that as it was."
        )
    raise CommandError(
        f"{wrong} does not match this data, and with it every guest would be lost. {mend} "
        "To go on with a new key, and log everyone out, run the command `replace_key`."
    )


def record() -> None:
    """Notes the key in the data, unless the data has another."""
    with database.connected() as direct:
        stored = _stored(direct)
        if _fits(direct, stored) and stored != _current():
            _store(direct, replacing=stored is not None)


def replace() -> None:
    """Goes on with the key that the host gave, or else a new one. Log-ins end, as the old key signed them."""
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


def _fits(direct: Any, stored: Stored | None) -> bool:
    if stored:
        return stored.fingerprint == _current().fingerprint
    if "django_session" not in database.tables(direct):
        return True
    # Earlier releases left no fingerprint, but their sessions are signed.
    signer, fits = Signer(salt=SESSION_SALT), True
    for (signed,) in direct.execute("SELECT session_data FROM django_session"):
        with contextlib.suppress(BadSignature):
            signer.unsign(signed)
            return True
        fits = False
    return fits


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
    direct.execute(
        f"CREATE TABLE IF NOT EXISTS {TABLE} "
        "(id integer PRIMARY KEY, fingerprint text NOT NULL, secret text NOT NULL)"
    )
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
    if before:
        # It may be the only copy of the key to some other backup.
        aside = path.with_name(f"{path.name}.replaced-{fingerprint(before)[:8]}")
        files.write(aside, before)
        was = f"held another key, which is now in {aside.name}"
    else:
        was = "was empty"
    files.write(path, key)
    print(f"{path} {was}. It now holds the secret key of this data.", file=sys.stderr)
