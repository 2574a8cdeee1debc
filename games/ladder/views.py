from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.guests import player_or_guest
from games.ladder.climbing import challenge, next_step, rooms_in_play, steps
from games.rooms.views.access import NEW_ROOMS
from games.web.refusals import explains_refusals
from games.web.visitor import visitor


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@explains_refusals
def ladder(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        climber = player_or_guest(request)
        NEW_ROOMS.spend(climber.pk)
        return redirect(challenge(climber, request.POST.get("bot", "")))
    player = visitor(request)
    climbed = steps(player)
    context = {
        "steps": climbed,
        "next": next_step(climbed),
        "in_play": rooms_in_play(player) if player else {},
    }
    return render(request, "ladder/page.html", context)
