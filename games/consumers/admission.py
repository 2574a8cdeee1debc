"""Who may open a socket, and to which room."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth import get_user
from django.core.signing import BadSignature, Signer
from django.http import HttpRequest, parse_cookie

from accounts.models import Player
from games.live import snapshot

PREFIX = "/socket/"


class Visitor(NamedTuple):
    player: Player | None
    session_key: str
    versions: tuple[int, int] | None  # the room's, as stored; None if it is gone


def socket_path(room_id: int) -> str:
    """Signed, so that sockets offer no way round the limit on guessing room codes."""
    return f"{PREFIX}{_signer().sign(str(room_id))}/"


def room_of(path: str) -> int | None:
    try:
        return int(_signer().unsign(path.removeprefix(PREFIX).removesuffix("/")))
    except (BadSignature, ValueError):
        return None


def headers_of(scope: Mapping[str, Any]) -> dict[str, str]:
    return {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}


def same_origin(headers: Mapping[str, str]) -> bool:
    """Channels' own check goes by ALLOWED_HOSTS, which lets anything in on a home network."""
    origin = headers.get("origin", "").lower()
    try:
        host = urlsplit(origin).netloc
    except ValueError:
        return False
    return bool(host) and (host == headers.get("host", "").lower() or origin in settings.CSRF_TRUSTED_ORIGINS)


def identify(headers: Mapping[str, str], room_id: int) -> Visitor:
    key = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME, "")
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(key if key.isalnum() else None)
    user = get_user(request)
    return Visitor(user if isinstance(user, Player) else None, key, snapshot.versions([room_id]).get(room_id))


def _signer() -> Signer:
    return Signer(salt="socket", sep=".")
