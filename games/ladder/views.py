from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.guests import player_or_guest
from games.ladder.climbing import challenge, first_unbeaten, rooms_in_play, rungs_of
from games.rooms.access import NEW_ROOMS
from games.web.views import fresh_form_page
from games.web.visitor import visitor


@fresh_form_page
def ladder(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        climber = player_or_guest(request)
        NEW_ROOMS.spend(climber.pk)
        return redirect(challenge(climber, request.POST.get("bot", "")))
    player = visitor(request)
    rungs = rungs_of(player)
    context = {
        "steps": rungs,
        "next": first_unbeaten(rungs),
        "in_play": rooms_in_play(player) if player else {},
    }
    return render(request, "ladder/page.html", context)
