from datetime import date

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.guests import player_or_guest
from games.daily.dealing import play_daily
from games.daily.results import attempt_of, carried_over, result_of, streak
from games.views.lobby.access import explains_refusals, visitor


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@explains_refusals
def daily(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        room = play_daily(player_or_guest(request))
        return redirect(room if room.phase == "playing" else "daily")
    return _page(request, timezone.localdate())


@require_safe
@never_cache
def daily_on(request: HttpRequest, day: str) -> HttpResponse:
    try:
        shown = date.fromisoformat(day)
    except ValueError as error:
        raise Http404("A day is written like 2026-12-25.") from error
    return _page(request, shown) if shown < timezone.localdate() else redirect("daily")


def _page(request: HttpRequest, day: date) -> HttpResponse:
    player, today = visitor(request), timezone.localdate()
    attempt = attempt_of(player, day) if player else None
    result = result_of(attempt) if attempt else None
    earlier = carried_over(player, today) if player and day == today else None
    days = streak(player, today) if player else 0
    context: dict[str, object] = {
        "day": day,
        "is_today": day == today,
        "attempt": attempt,
        "result": result,
        "streak": days,
        "earlier": earlier,
        "earlier_result": result_of(earlier) if earlier else None,
    }
    if result:
        run = f", {days}-day streak" if days > 1 else ""
        context["share"] = (
            f"Durban League daily deal, {day.day} {day:%b}: {result.squares} {result.against_par}{run}. "
            f"{request.build_absolute_uri(reverse('daily'))}"
        )
    return render(request, "daily/page.html", context)
