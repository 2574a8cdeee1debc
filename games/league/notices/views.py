"""The organiser's page of a club, a series' next nights, and calendars to subscribe to."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.views import posted
from common.address import trusted_origin
from games.league.events import schedule, weekly
from games.league.models import Club, Series
from games.league.notices import calendars, regulars
from games.league.notices.forms import NoticeForm
from games.league.sharing import link
from games.league.views.access import acting_player, action, find_club, find_event, form_page, organiser, page
from games.league.views.organising import event_form
from games.refusals import NotAllowed
from games.web import views
from games.web.forms import chosen, refusals_on, reporting
from games.web.visitor import visitor


@form_page
def organise(request: HttpRequest, slug: str) -> HttpResponse:
    club = find_club(request, slug)
    form = NoticeForm(posted(request), organiser(request, club), club)
    if form.is_valid():
        with refusals_on(form):
            form.save()
            messages.success(request, "The notice is pinned." if club.notice else "No notice is pinned.")
            return redirect(club)
    path = link.path(club)
    context = {"club": club, "form": form, "link": path and request.build_absolute_uri(path)}
    return render(request, "league/organise.html", context)


@page
def nights(request: HttpRequest, slug: str, series: int) -> HttpResponse:
    club = find_club(request, slug)
    found = _find_series(club, series)
    coming = weekly.coming(found)
    context = {
        "club": club,
        "series": found,
        "nights": coming,
        "organises": club.run_by(visitor(request)),
        # The night that the organiser has just changed, with the message to forward.
        "changed": next((night for night in coming if str(night.pk) == request.GET.get("changed")), None),
    }
    return render(request, "league/nights/page.html", context)


@form_page
def edit_night(request: HttpRequest, slug: str, series: int, week: int) -> HttpResponse:
    club = find_club(request, slug)
    by = organiser(request, club)
    return event_form(request, weekly.find_night(_find_series(club, series), week), by)


@action
def cancel_night(request: HttpRequest, slug: str, series: int, week: int) -> HttpResponse:
    club = find_club(request, slug)
    by, found = organiser(request, club), _find_series(club, series)
    path = reverse("series", args=[club.slug, series])
    with reporting(request), schedule.stored(weekly.find_night(found, week), by) as night:
        if not night.over:
            schedule.cancel(night, by, request.POST.get("shown", ""))
        return redirect(f"{path}?changed={night.pk}")
    return redirect(path)


@action
def put_back(request: HttpRequest, pk: int) -> HttpResponse:
    event = find_event(request, pk)
    with reporting(request):
        schedule.put_back(event, organiser(request, event.club), request.POST.get("shown", ""))
    return redirect(event)


@action
def every_week(request: HttpRequest, slug: str, series: int) -> HttpResponse:
    club, by = find_club(request, slug), acting_player(request)
    found, comes = _find_series(club, series), "stop" not in request.POST
    if "member" in request.POST:
        organiser(request, club)
        member = chosen(request, "member", club.members.all(), "Choose one of the members.")
        with reporting(request):
            regulars.choose(found, member, by, comes=comes)
        return redirect("member", club.slug, member.pk)
    own = club.member(by)
    if own is None:
        raise NotAllowed("Join the club first.")
    done = "You will be entered every week." if comes else "You won’t be entered for any more nights."
    with reporting(request, done):
        regulars.choose(found, own, by, comes=comes)
    if "event" in request.POST:
        return redirect(chosen(request, "event", club.events.all(), "That night is gone."))
    return redirect(club)


@form_page
def subscribe(request: HttpRequest, slug: str) -> HttpResponse:
    """A member's address is their own even in an open club, so that it outlasts the club going private."""
    club, player = find_club(request, slug), visitor(request)
    path, own = reverse("club_calendar_file", args=[club.slug]), False
    if player and (club.member(player) or not club.open):
        replace = request.method == "POST"
        path, own = calendars.subscription(club, player, replace=replace).get_absolute_url(), True
        if replace:
            messages.success(request, "This is your new address. The old one shows nothing.")
            return redirect("club_calendar", club.slug)
    address = request.build_absolute_uri(path)
    context = {"club": club, "link": address, "webcal": f"webcal:{address.partition(':')[2]}", "own": own}
    return render(request, "league/notices/subscribe.html", context)


@page
def club_calendar(request: HttpRequest, slug: str) -> HttpResponse:
    return _calendar(request, find_club(request, slug))


@views.page
def subscribed_calendar(request: HttpRequest, secret: str) -> HttpResponse:
    club = calendars.subscribed_club(secret)
    if club is None:
        raise Http404("This calendar’s address no longer works.")
    return _calendar(request, club)


def _calendar(request: HttpRequest, club: Club) -> HttpResponse:
    file = calendars.of_club(club, trusted_origin(request))
    return HttpResponse(file, content_type="text/calendar; charset=utf-8")


def _find_series(club: Club, pk: int) -> Series:
    series = club.series.filter(pk=pk).first()
    if series is None:
        raise Http404("That weekly night has been ended.")
    return series
