"""Who is asking, which room they mean, and how a refusal reaches them."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.limits import Limit, TooOften, client_address
from accounts.models import Player
from games.models import Room
from games.refusals import NotAllowed, Refused
from games.rooms.finding import read_code

ViewFunction = Callable[..., HttpResponse]

WRONG_CODES = Limit(
    "codes", 600, 600, "Too many wrong room codes have come from your network. Try again in a few minutes."
)
NEW_ROOMS = Limit("rooms", 200, 600, "You have opened a great many rooms. Try again in a few minutes.")


def visitor(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def by_htmx(request: HttpRequest) -> bool:
    return bool(request.htmx)  # type: ignore[attr-defined]


def known_player(request: HttpRequest) -> Player:
    if (player := visitor(request)) is None:
        raise NotAllowed("You have no seat in this room.")
    return player


def find_room(request: HttpRequest, text: str) -> Room:
    """Past the limit on wrong codes a right one is refused too, or the answer would give it away."""
    code = read_code(text)
    room = Room.objects.select_related("match").filter(code=code).first() if code else None
    address = client_address(request)
    try:
        WRONG_CODES.check(address)
    except TooOften:
        player = visitor(request)
        if not (room and (room.public or (player and room.seats.filter(player=player).exists()))):
            raise
    if room is None:
        WRONG_CODES.count(address)
        raise Http404("There is no room with that code.")
    return room


def explains_refusals(view: ViewFunction) -> ViewFunction:
    """Answer a refusal that the view does not show itself with a page that says why."""

    @wraps(view)
    def explaining(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except TooOften as error:
            response = render(request, "lobby/refused.html", {"reason": error}, status=429)
            response["Retry-After"] = error.retry_after
            return response
        except Refused as error:
            status = 403 if isinstance(error, NotAllowed) else 409
            return render(request, "lobby/refused.html", {"reason": error, **kwargs}, status=status)

    return explaining
