"""What a page says about the visitor's recovery code: the new code itself, or an offer of one."""

from typing import NamedTuple

from django.http import HttpRequest

from accounts.models import Player
from accounts.recovery import codes


class Notice(NamedTuple):
    code: str = ""
    offer: bool = False


def for_page(request: HttpRequest) -> Notice:
    player = getattr(request, "user", None)
    # Never in the answer to a form, which accounts.repeats may store.
    if request.method != "GET" or not isinstance(player, Player) or player.is_guest:
        return Notice()
    if code := codes.to_show(request, player):
        request.shows_secret = True  # type: ignore[attr-defined]  # for accounts.cookies
        return Notice(code=code)
    return Notice(offer=player.offer_recovery)
