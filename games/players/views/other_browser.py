"""Taking a guest, with their seats and clubs, from a chat app's browser to the phone's own."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts import transfer
from accounts.models import Player
from accounts.sessions import log_in
from accounts.views import signed_up_visitor
from games.players.guests import merge_guest
from games.web.views import fresh_form_page, fresh_page


@fresh_page
def other_browser(request: HttpRequest, **place: str) -> HttpResponse:
    context = _way_back(request, **place)
    if isinstance(request.user, Player) and request.user.is_guest:
        context["link"] = request.build_absolute_uri(f"{request.path}{transfer.issue(request.user)}/")
    return render(request, "account/other_browser.html", context)


@fresh_form_page
def take_seat(request: HttpRequest, token: str, **place: str) -> HttpResponse:
    """A GET only asks, since chat apps fetch links to preview them."""
    guest, context = transfer.holder(token), _way_back(request, **place)
    if guest and request.method != "POST":
        return render(request, "account/take_seat.html", {**context, "guest": guest})
    if guest is None or (guest != request.user and not transfer.spend(guest)):
        return render(request, "account/take_seat.html", context, status=410)
    if player := signed_up_visitor(request):
        merge_guest(guest, player)
    else:
        log_in(request, guest)
    return redirect(context["back"])


def _way_back(request: HttpRequest, code: str = "", slug: str = "") -> dict[str, Any]:
    """The room or the club is never looked up, so these pages are no way to find out which exist."""
    if not (code or slug):
        return {"back": reverse("home"), "place": "home page", "minutes": transfer.MINUTES}
    parent = request.path.rpartition("/other-browser/")[0] + "/"
    back = reverse("room", args=[code.upper()]) if code else parent
    return {"back": back, "place": "table" if code else "club", "minutes": transfer.MINUTES}
