"""Who is asking, and how."""

from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme

from accounts.models import Player
from games.refusals import NotAllowed


def visitor(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def logged_in(request: HttpRequest, refusal: str = "Log in first.") -> Player:
    """The visitor, who may be a guest."""
    if (player := visitor(request)) is None:
        raise NotAllowed(refusal)
    return player


def by_htmx(request: HttpRequest) -> bool:
    return bool(request.htmx)  # type: ignore[attr-defined]


def own_path(text: str) -> str:
    """The path that a request asked to be led back to, or "" unless it is one on this site."""
    safe = text.startswith("/") and text.isprintable() and url_has_allowed_host_and_scheme(text, None)
    return text if safe else ""
