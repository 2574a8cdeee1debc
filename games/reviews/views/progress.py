"""The visitor's own progress. Looking at it gets their earlier matches reviewed."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.limits import TooOften
from accounts.models import Player
from games.reviews.asking import ask_for_recent
from games.reviews.progress import progress
from games.web.views import fresh_page
from games.web.visitor import by_htmx, visitor


def own_progress(player: Player) -> dict[str, Any]:
    """Past the player's limit it shows what there is, since the page around it must still open."""
    try:
        state = {"awaited": ask_for_recent(player)}
    except TooOften:
        state = {"put_off": True}
    return {"own": True, "progress": progress(player, own=True), **state}


@fresh_page
def when_reviewed(request: HttpRequest, template: str) -> HttpResponse:
    """Polled while the coach is looking."""
    if not by_htmx(request):
        return redirect("you")
    if (player := visitor(request)) is None:
        return HttpResponse()
    context = own_progress(player)
    return HttpResponse(status=204) if context.get("awaited") else render(request, template, context)
