"""Sharing a table as text, and the pages of the read-only link."""

from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from games.league.models import Club, Event, Season
from games.league.points import seasons
from games.league.sharing import link, tables
from games.league.views.access import action, find_club, find_event, find_season, organiser, page
from games.web.forms import reporting
from games.web.paging import Listing
from games.web.views import fresh_page
from games.web.visitor import visitor

PAGE_SIZE = 30
# A longer text is only offered to copy, since the button for WhatsApp carries it in an address.
LONGEST_SENT = 4000


@page
def share_event(request: HttpRequest, pk: int) -> HttpResponse:
    event = find_event(request, pk)
    return _share(request, event, tables.of_event(event))


@page
def share_season(request: HttpRequest, pk: int) -> HttpResponse:
    season = find_season(request, pk)
    return _share(request, season, tables.of_season(season))


def _share(request: HttpRequest, parent: Event | Season, table: tables.Table) -> HttpResponse:
    """Only an organiser hands out the read-only link."""
    club = parent.club
    read_only = link.path(club, parent) if not club.open and club.run_by(visitor(request)) else ""
    text = tables.as_text(table, request.build_absolute_uri(read_only or parent.get_absolute_url()))
    context = {"parent": parent, "table": table, "text": text, "too_long": len(text) > LONGEST_SENT}
    return render(request, "league/sharing/text.html", context | {"read_only": read_only})


@action
def change_link(request: HttpRequest, slug: str) -> HttpResponse:
    club = find_club(request, slug)
    by = organiser(request, club)
    with reporting(request):
        if "off" in request.GET:
            link.turn_off(club, by)
        else:
            link.replace(club, by, request.POST.get("shown", ""))
    return redirect(f"{reverse('club_organise', args=[club.slug])}#links")


def _hidden(request: HttpRequest, error: Exception) -> HttpResponse:
    return _read_only({}, status=404)


shared_page = fresh_page.on_error(_hidden)


@shared_page
def shared_tables(request: HttpRequest, secret: str) -> HttpResponse:
    club, listing = _sharing(secret), Listing(request, {}, PAGE_SIZE)
    with_tables = club.seasons.filter(lines__position=0).order_by("-first_day")
    season = seasons.holding(club, club.day_of(timezone.now()))
    shown = season if season and season in with_tables else with_tables.first()
    context = {
        "table": shown and tables.of_season(shown),
        "seasons": [one for one in with_tables if one != shown],
        "events": listing.trim(_played(club).order_by("-starts_at")[listing.window]),
        "page": listing,
    }
    return _read_only(context | {"secret": secret, "club_name": club.name, "first_page": True})


@shared_page
def shared_season(request: HttpRequest, secret: str, pk: int) -> HttpResponse:
    club = _sharing(secret)
    table = tables.of_season(get_object_or_404(club.seasons.all(), pk=pk))
    return _read_only({"secret": secret, "club_name": club.name, "table": table})


@shared_page
def shared_event(request: HttpRequest, secret: str, pk: int) -> HttpResponse:
    club = _sharing(secret)
    event = get_object_or_404(_played(club), pk=pk)
    context = {"event": event, "played_as": event.played_as, "table": tables.of_event(event)}
    return _read_only(context | {"secret": secret, "club_name": club.name})


def _sharing(secret: str) -> Club:
    club = Club.objects.filter(tables_secret=secret).first()
    if club is None:
        raise Http404
    return club


def _played(club: Club) -> QuerySet[Event]:
    return club.events.filter(seated__gt=0)


def _read_only(context: dict[str, Any], status: int = 200) -> HttpResponse:
    """Rendered without the request, so the page is the same for everyone: no form, script or socket."""
    html = render_to_string("league/sharing/read_only.html", context)
    return HttpResponse(html, status=status, headers={"Referrer-Policy": "no-referrer"})
