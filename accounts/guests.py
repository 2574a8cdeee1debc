"""Guests: players with no password, made the first time a visitor sits down."""

import secrets

from django.http import HttpRequest

from accounts.limits import Limit, client_address
from accounts.models import LISTED, Player
from accounts.sessions import log_in
from accounts.spelling import name_key

# A mobile network puts thousands of phones behind one address.
NEW_GUESTS = Limit(
    "guests", 600, 600, "Too many new guests have come from your network. Log in, or try in a few minutes."
)


def new_guest(nickname: str = "", prefix: str = "guest-") -> Player:
    """Not yet saved, and complete enough for `bulk_create`."""
    username = f"{prefix}{secrets.token_hex(8)}"
    guest = Player(username=username, name_key=name_key(username), is_guest=True, nickname=nickname)
    guest.set_unusable_password()
    return guest


def new_listed(name: str) -> Player:
    return new_guest(name, LISTED)


def create_guest(nickname: str = "") -> Player:
    guest = new_guest(nickname)
    guest.save()
    return guest


def player_or_guest(request: HttpRequest) -> Player:
    """The visitor's player, logging them in as a new guest if they have none. Never call it for a GET."""
    if isinstance(request.user, Player):
        return request.user
    NEW_GUESTS.spend(client_address(request))
    guest = create_guest()
    log_in(request, guest)
    return guest
