"""Taking a guest's seat from a chat app's browser to the phone's own."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import passes
from accounts.models import Player
from accounts.sessions import log_in
from accounts.views import form_page, member
from games.players.guests import merge_guest


@never_cache
@require_safe
def other_browser(request: HttpRequest, code: str) -> HttpResponse:
    """The room is never looked up, so this page is no way to guess codes."""
    code = code.upper()
    context = {"code": code, "minutes": passes.MINUTES}
    if isinstance(request.user, Player) and request.user.is_guest:
        path = reverse("take_seat", args=[code, passes.issue(request.user)])
        context["link"] = request.build_absolute_uri(path)
    return render(request, "account/other_browser.html", context)


@never_cache
@form_page
def take_seat(request: HttpRequest, code: str, token: str) -> HttpResponse:
    """A GET only asks, since chat apps fetch links to preview them."""
    guest = passes.holder(token)
    if guest and request.method != "POST":
        return render(request, "account/take_seat.html", {"guest": guest, "code": code})
    if guest is None or (guest != request.user and not passes.spend(guest)):
        context = {"code": code, "minutes": passes.MINUTES}
        return render(request, "account/take_seat.html", context, status=410)
    if player := member(request):
        merge_guest(guest, player)
    else:
        log_in(request, guest)
    return redirect("room", code)
