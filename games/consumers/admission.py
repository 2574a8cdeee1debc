"""Who is opening a socket, and from which site's page."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

from channels.security.websocket import OriginValidator
from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest, parse_cookie

from accounts.cookies import read_old_cookies
from accounts.models import Player


def headers_of(scope: Mapping[str, Any]) -> dict[str, str]:
    return {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}


def from_our_pages(application: Any) -> Any:
    """Refuse other sites' sockets. ALLOWED_HOSTS is open on a home network, so this goes by `Host`."""

    async def checked(scope: Mapping[str, Any], receive: Any, send: Any) -> None:
        host = headers_of(scope).get("host", "")
        ours = [f"http://{host}", f"https://{host}", *settings.CSRF_TRUSTED_ORIGINS]
        await OriginValidator(application, ours)(scope, receive, send)

    return checked


def identify(headers: Mapping[str, str]) -> tuple[Player | None, str]:
    """The visitor's player, and the key of their session."""
    request = HttpRequest()
    request.COOKIES = parse_cookie(headers.get("cookie", ""))
    read_old_cookies(request)
    key = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(key if key.isalnum() else None)
    user = get_user(request)
    return user if isinstance(user, Player) else None, key
