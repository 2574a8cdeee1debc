"""Reads the environment for settings.py. django-environ parses the URLs, but it takes an empty variable for a
value, accepts `nan` and -1, and does not name the variable that is wrong."""

import contextlib
import hashlib
import math
import os
import secrets
import zoneinfo
from pathlib import Path
from typing import NoReturn, TypeVar
from urllib.parse import SplitResult, urlsplit

from durban_league.data import files

Number = TypeVar("Number", int, float)


def refuse(message: str) -> NoReturn:
    # Django would bury an ImproperlyConfigured under a traceback, or under "unknown command".
    raise SystemExit(message)


def text(name: str) -> str:
    """An empty variable is an unset one: compose files and systemd units leave many of those."""
    return os.environ.get(name, "").strip()


def number(name: str, default: Number) -> Number:
    with contextlib.suppress(ValueError):
        value = type(default)(text(name) or default)
        if 0 <= value < math.inf:
            return value
    kind = "a whole number" if isinstance(default, int) else "a number"
    refuse(f"{name} must be {kind}, 0 or more, not {text(name)!r}.")


def url(name: str, schemes: tuple[str, ...], example: str) -> SplitResult | None:
    if not text(name):
        return None
    with contextlib.suppress(ValueError):
        parts = urlsplit(text(name))
        if parts.scheme in schemes and parts.port != 0:
            return parts
    # The value is left out: it may hold a password.
    refuse(f"{name} must look like {example}")


def site(name: str) -> SplitResult | None:
    example = "https://cards.example.org"
    parts = url(name, ("http", "https"), example)
    if parts and (not parts.hostname or parts.path.strip("/")):
        refuse(f"{name} must look like {example}, with no path.")
    return parts


def time_zone(name: str, default: str) -> str:
    if text(name) and text(name) not in zoneinfo.available_timezones():
        refuse(f"{name} must be a time zone such as {default}, not {text(name)!r}.")
    return text(name) or default


def new_secret() -> str:
    return secrets.token_urlsafe(50)


def read_secret(path: Path) -> str:
    # A power cut can leave zeros in place of a file's text.
    return path.read_text("utf-8", "replace").replace("\0", "").strip()


def kept_secret(path: Path) -> str:
    """durban_league.data.secret_key later checks this key against the database, and mends an empty file."""
    # `replay` and `arena` sign nothing, and `serve` refuses a folder that it cannot use.
    with contextlib.suppress(OSError):
        if not path.exists():
            files.write(path, new_secret())
        return read_secret(path) or new_secret()
    return new_secret()


def cookie_names(key: str) -> dict[str, str]:
    """Browsers share cookies among a host's ports, where other Django sites may run."""
    tag = hashlib.sha256(f"cookies {key}".encode()).hexdigest()[:6]
    endings = {"SESSION": "session", "CSRF": "csrf", "BROWSER": "browser", "MESSAGE": "messages"}
    return {f"{name}_COOKIE_NAME": f"durban_{tag}_{ending}" for name, ending in endings.items()}
