"""Finding the room that a request names, and the rate limits on rooms."""

from django.http import Http404, HttpRequest

from accounts.limits import Limit, TooOften, client_address
from accounts.models import Player
from games.models import Room
from games.rooms.matchmaking.finding import read_code
from games.web.visitor import logged_in, visitor

WRONG_CODES = Limit(
    "codes", 600, 600, "Too many wrong room codes have come from your network. Try again in a few minutes."
)
NEW_ROOMS = Limit("rooms", 200, 600, "You have opened a great many rooms. Try again in a few minutes.")


def known_player(request: HttpRequest) -> Player:
    return logged_in(request, "You have no seat in this room.")


def find_room(request: HttpRequest, text: str) -> Room:
    """Past the rate limit a right code is refused too, or guessing could go on."""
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
