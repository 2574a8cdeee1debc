"""Bringing a guest to an iPhone's Home Screen, which has its own cookies and no address bar.

The guest copies a link and pastes it there. One in the manifest would be cached, and kept with the icon.
"""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts import transfer
from accounts.models import Player
from games.web.views import fresh_form_page


@fresh_form_page
def home_screen(request: HttpRequest) -> HttpResponse:
    context: dict[str, object] = {"minutes": transfer.MINUTES}
    if request.method == "POST":
        token = request.POST.get("link", "").strip().rstrip("/").rpartition("/")[2]
        if transfer.holder(token):
            return redirect("home_screen_guest", token)
        context["refused"] = True
    if isinstance(request.user, Player) and request.user.is_guest:
        path = reverse("home_screen_guest", args=[transfer.issue(request.user)])
        context["link"] = request.build_absolute_uri(path)
    return render(request, "notify/home_screen.html", context)
