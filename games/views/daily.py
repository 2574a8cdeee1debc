from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.guests import player_or_guest
from games.rooms.daily import play_daily
from games.standings.daily import attempt_of, result_of, streak
from games.views.lobby.access import explains_refusals, visitor


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@explains_refusals
def daily(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        room = play_daily(player_or_guest(request))
        return redirect(room if room.phase == "playing" else "daily")
    player, today = visitor(request), timezone.localdate()
    attempt = attempt_of(player, today) if player else None
    result = result_of(attempt) if attempt else None
    days = streak(player, today) if player else 0
    context: dict[str, object] = {"today": today, "attempt": attempt, "result": result, "streak": days}
    if result:
        run = f", {days}-day streak" if days > 1 else ""
        context["share"] = (
            f"Durban League daily deal, {today.day} {today:%b}: {result.squares} {result.against_par}{run}. "
            f"{request.build_absolute_uri(request.path)}"
        )
    return render(request, "daily/page.html", context)
