"""Finding what an address names, for someone who may see it. To anyone else a private club does not exist."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, TypeVar

from django.contrib import messages
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRefresh

from accounts.models import Player
from games.league.models import Club, Event, Season
from games.refusals import NotAllowed, Refused
from games.web.refusals import ViewFunction, explains_refusals
from games.web.visitor import by_htmx, visitor

Chosen = TypeVar("Chosen", bound=Model)

HIDDEN = (
    "This page does not exist, or it belongs to a private club. "
    "If you are a member, log in or open the club’s invitation."
)


def _allowing(*methods: str) -> Callable[[ViewFunction], ViewFunction]:
    def decorate(view: ViewFunction) -> ViewFunction:
        @require_http_methods(list(methods))
        @cache_control(private=True, no_cache=True)
        @explains_refusals
        @wraps(view)
        def answer(request: HttpRequest, **kwargs: Any) -> HttpResponse:
            try:
                return view(request, **kwargs)
            except Http404 as error:
                return render(request, "league/hidden.html", {"reason": error}, status=404)

        return answer

    return decorate


page = _allowing("GET", "HEAD")
form_page = _allowing("GET", "HEAD", "POST")
action = _allowing("POST")


def live_part(view: ViewFunction) -> ViewFunction:
    """The part of a page that follows a topic. If it is gone or hidden now, the page reloads to say so."""

    @page
    @wraps(view)
    def answer(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, **kwargs)
        except Http404:
            if by_htmx(request):
                return HttpResponseClientRefresh()
            raise

    return answer


def find_club(request: HttpRequest, slug: str) -> Club:
    club = Club.objects.filter(slug=slug.lower()).first()
    if club is None or not club.shown_to(visitor(request)):
        raise Http404(HIDDEN)
    return club


def find_event(request: HttpRequest, pk: int) -> Event:
    event = Event.objects.select_related("club").filter(pk=pk).first()
    if event is None or not event.club.shown_to(visitor(request)):
        raise Http404(HIDDEN)
    return event


def find_season(request: HttpRequest, pk: int) -> Season:
    season = Season.objects.select_related("club").filter(pk=pk).first()
    if season is None or not season.club.shown_to(visitor(request)):
        raise Http404(HIDDEN)
    return season


def chosen(request: HttpRequest, field: str, rows: QuerySet[Chosen], refusal: str) -> Chosen:
    """The row whose id a form sent."""
    sent = (request.POST or request.GET).get(field, "")
    if sent.isdecimal() and len(sent) < 19 and (row := rows.filter(pk=int(sent)).first()):
        return row
    raise Refused(refusal)


def check_unchanged(request: HttpRequest, now: str, refusal: str) -> None:
    """Refuse a form whose `shown` field says that it was drawn before a change."""
    if request.POST.get("shown", now) != now:
        raise Refused(refusal)


def someone(request: HttpRequest) -> Player:
    if (player := visitor(request)) is None:
        raise NotAllowed("Only a member of this club can do that.")
    return player


def organiser(request: HttpRequest, club: Club) -> Player:
    player = visitor(request)
    if player is None or not club.run_by(player):
        raise NotAllowed("Only an organiser can do that.")
    return player


@contextmanager
def reporting(request: HttpRequest, success: str = "") -> Iterator[None]:
    """Say on the next page how it went. What is not this person's to do is still refused outright."""
    try:
        yield
    except NotAllowed:
        raise
    except Refused as error:
        messages.error(request, str(error))
    else:
        if success:
            messages.success(request, success)
