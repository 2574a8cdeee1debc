"""Looking up clubs, events and seasons. To a non-member, a private club's pages are a 404."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django_htmx.http import HttpResponseClientRefresh

from accounts.models import Player
from games.league.models import Club, Event, Member, Season
from games.refusals import NotAllowed
from games.web import views
from games.web.visitor import by_htmx, logged_in, visitor

HIDDEN = (
    "This page does not exist, or it belongs to a private club. "
    "If you are a member, log in or open the club’s invitation."
)


def _show_hidden(request: HttpRequest, error: Exception) -> HttpResponse | None:
    if not isinstance(error, Http404):
        return None
    return render(request, "league/hidden.html", {"reason": error}, status=404)


def _reload(request: HttpRequest, error: Exception) -> HttpResponse | None:
    if isinstance(error, Http404) and by_htmx(request):
        return HttpResponseClientRefresh()
    return _show_hidden(request, error)


page = views.page.on_error(_show_hidden)
form_page = views.form_page.on_error(_show_hidden)
action = views.action.on_error(_show_hidden)
# The part of a page that follows a topic. If it is gone or hidden now, the page reloads to say so.
live_part = views.page.on_error(_reload)


def find_club(request: HttpRequest, slug: str) -> Club:
    club = Club.objects.filter(slug=slug.lower()).first()
    if club is None or not club.shown_to(visitor(request)):
        raise Http404(HIDDEN)
    return club


def find_event(request: HttpRequest, pk: int) -> Event:
    event = Event.objects.select_related("club").filter(pk=pk).first()
    if event is None or not (membership(request, event.club) or event.club.shown_to(visitor(request))):
        raise Http404(HIDDEN)
    return event


def membership(request: HttpRequest, club: Club) -> Member | None:
    """The visitor's. A GET cannot change it, so there it is read once."""
    known: dict[int, Member | None] = (
        vars(request).setdefault("memberships", {}) if request.method == "GET" else {}
    )
    if club.pk not in known:
        known[club.pk] = club.member(visitor(request))
    return known[club.pk]


def find_season(request: HttpRequest, pk: int) -> Season:
    season = Season.objects.select_related("club").filter(pk=pk).first()
    if season is None or not season.club.shown_to(visitor(request)):
        raise Http404(HIDDEN)
    return season


def acting_player(request: HttpRequest) -> Player:
    return logged_in(request, "Only a member of this club can do that.")


def organiser(request: HttpRequest, club: Club) -> Player:
    player = visitor(request)
    if player is None or not club.run_by(player):
        raise NotAllowed("Only an organiser can do that.")
    return player


def organised(request: HttpRequest, pk: int) -> tuple[Event, Player]:
    """The event, and the visitor, who must be one of its organisers."""
    event = find_event(request, pk)
    return event, organiser(request, event.club)
