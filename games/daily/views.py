from contextlib import suppress
from datetime import date, timedelta

from django.contrib.humanize.templatetags.humanize import ordinal
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone

from accounts.guests import player_or_guest
from accounts.limits import TooOften
from games.daily.dealing import can_be_practised, play_daily, practice_in_play, practise
from games.daily.results import DailyResult, attempt_of, carried_over, result_of, streak
from games.daily.sharing import companions_of, set_sharing
from games.models import Participant
from games.reviews.asking import ask
from games.rooms.access import NEW_ROOMS
from games.text.review import VERDICTS
from games.web.views import action, fresh_form_page
from games.web.visitor import by_htmx, logged_in, visitor

DAYS_LISTED = 7


@fresh_form_page
def daily(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        room = play_daily(player_or_guest(request))
        return redirect(room if room.phase == "playing" else "daily")
    return _page(request, timezone.localdate())


@fresh_form_page
def daily_on(request: HttpRequest, day: str) -> HttpResponse:
    try:
        shown = date.fromisoformat(day)
    except ValueError as error:
        raise Http404("A day is written like 2026-12-25.") from error
    if shown >= timezone.localdate():
        return redirect("daily")
    if not can_be_practised(shown):
        raise Http404("There was no deal that day.")
    if request.method == "POST":
        player = player_or_guest(request)
        NEW_ROOMS.spend(player.pk)
        return redirect(practise(player, shown))
    return _page(request, shown)


@action
def sharing(request: HttpRequest) -> HttpResponse:
    set_sharing(logged_in(request), "shared" in request.POST)
    return render(request, "daily/sharing_saved.html") if by_htmx(request) else redirect("daily")


def hurry_review(result: DailyResult) -> None:
    """Its player is waiting, so move the review to a faster queue, if the rate limit allows."""
    if not result.reviewed:
        with suppress(TooOften):
            ask(result.seat.match, result.seat.player_id)


def _page(request: HttpRequest, day: date) -> HttpResponse:
    player, today = visitor(request), timezone.localdate()
    attempt = attempt_of(player, day) if player else None
    result = result_of(attempt) if attempt else None
    earlier = carried_over(player, today) if player and day == today else None
    days = streak(player, today) if player else 0
    before = (day - timedelta(days) for days in range(1, DAYS_LISTED + 1))
    context: dict[str, object] = {
        "day": day,
        "is_today": day == today,
        "attempt": attempt,
        "result": result,
        "unfinished": not (result.reviewed and result.par) if result else _uncounted(attempt),
        "streak": days,
        "earlier": earlier,
        "earlier_result": result_of(earlier) if earlier else None,
        "practising": practice_in_play(player, day) if player and day < today else None,
        "days_before": list(filter(can_be_practised, before)),
    }
    if player and result:
        hurry_review(result)
        context["has_companions"] = companions_of(player).exists()
        context["share"] = _share(result, days, request.build_absolute_uri(reverse("daily")))
    return render(request, "daily/page.html", context)


def _uncounted(attempt: Participant | None) -> bool:
    return attempt is not None and attempt.match.ended_at is not None and attempt.match.sequence is None


def _share(result: DailyResult, days: int, link: str) -> str:
    said = [f"{ordinal(result.seat.place)} place"]
    if result.judged:
        said += [VERDICTS[result.judged.verdict].lower(), f"accuracy {result.accuracy}"]
    if result.par:
        said.append(f"{result.par.squares(result.points)} {result.against_par}")
    if days > 1:
        said.append(f"{days}-day streak")
    return f"Durban League daily deal, {result.day.day} {result.day:%b}: {', '.join(said)}. {link}"
