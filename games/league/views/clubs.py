"""The list of clubs, a club's page, and founding and editing one."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from accounts.views import posted
from games.league import finding
from games.league.events import schedule
from games.league.forms.clubs import ClubForm, FoundingForm
from games.league.forms.events import length_warning
from games.league.membership import clubs, members
from games.league.models import Club, Event
from games.league.notices import changes
from games.league.points import seasons
from games.league.views.access import acting_player, action, find_club, form_page, live_part, organiser, page
from games.league.views.joining import invitation_context, way_in
from games.league.views.people import season_leaders_and
from games.rooms.access import NEW_ROOMS
from games.rooms.matchmaking.finding import with_seats
from games.web.forms import check_unchanged, refusals_on, reporting
from games.web.paging import Listing
from games.web.visitor import visitor

PAGE_SIZE = 20
LISTED = 5
RECENT = 3
FACES = 6


@page
def club_list(request: HttpRequest) -> HttpResponse:
    player, listing = visitor(request), Listing(request, {}, PAGE_SIZE)
    listed = listing.trim(finding.open_clubs()[listing.window])
    own = list(finding.clubs_of(player).order_by("name")) if player else []
    context = {
        "own": own,
        "others": [club for club in listed if club not in own],
        "page": listing,
    }
    return render(request, "league/clubs.html", context)


@page
def club_page(request: HttpRequest, slug: str) -> HttpResponse:
    return render(request, "league/club.html", _club_context(request, slug))


@live_part
def club_live(request: HttpRequest, slug: str) -> HttpResponse:
    return render(request, "league/live/club.html", _club_context(request, slug) | {"fetched": True})


def _club_context(request: HttpRequest, slug: str) -> dict[str, Any]:
    club, player = find_club(request, slug), visitor(request)
    events = finding.to_come(club)
    season = seasons.holding(club, club.day_of(timezone.now()))
    noticed = changes.noticed(club)
    # Only a change to the next night, or to one that would have come before it, goes above it.
    changed_later = [
        night for night in noticed if events and changes.earlier_start(night) > events[0].starts_at
    ]
    context = way_in(request, club, events[0] if events else None) | {
        "organises": club.run_by(player) and not club.archived_at,
        "later": _later(events),
        "changed_soon": [night for night in noticed if night not in changed_later],
        "changed_later": changed_later,
        "has_history": club.seasons.count() > bool(season),
        "season": season,
        "lines": season_leaders_and(player, season, LISTED).defer("results") if season else [],
        "tables": with_seats(clubs.open_tables(club))[: clubs.TABLES_LISTED],
        "past": _past_events(club)[:RECENT],
        "trophies": club.trophies.select_related("player", "event", "season")[:RECENT],
    }
    # Once there is a season's table, it shows who plays here.
    if not context["lines"] and club.member_count > 1:
        present = club.members.filter(left_at=None).select_related("player")
        context["members"] = present.order_by("-organiser", "joined_at")[:FACES]
    if member := club.member(player):
        context["after_leaving"] = members.after_leaving(member)
    if (member or context["organises"]) and not club.archived_at:
        context |= invitation_context(request, club)
        # Until a club has played, inviting is the main thing to do.
        context["inviting"] = not (context["past"] or club.of_the_site)
    return context


@page
def history(request: HttpRequest, slug: str) -> HttpResponse:
    club, listing = find_club(request, slug), Listing(request, {}, PAGE_SIZE)
    events = listing.trim(_past_events(club)[listing.window])
    context = {
        "club": club,
        "organises": club.run_by(visitor(request)) and not club.archived_at,
        "past": events,
        "seasons": club.seasons.prefetch_related("trophies__player").order_by("-first_day"),
        "page": listing,
    }
    return render(request, "league/history.html", context)


@form_page
def found(request: HttpRequest) -> HttpResponse:
    player = visitor(request)
    if player is None or player.is_guest:
        return render(request, "league/sign_up_first.html", status=403 if request.method == "POST" else 200)
    form = FoundingForm(posted(request), player)
    if form.is_valid():
        with refusals_on(form):
            with transaction.atomic():
                club = clubs.found(player, **form.settings())
                if starts_at := form.starts_at:
                    name = f"{starts_at.astimezone(club.zone):%A} cards"
                    plan = form.values(*form.KIND)
                    event = schedule.create(club, player, starts_at, weekly=True, name=name, **plan)
            messages.success(request, "Your club is ready. Send its invitation to your group.")
            if starts_at and (warning := length_warning(event)):
                messages.warning(request, warning)
            return redirect(club)
    return render(request, "league/club_form.html", {"form": form})


@form_page
def edit(request: HttpRequest, slug: str) -> HttpResponse:
    club = find_club(request, slug)
    by = organiser(request, club)
    form = ClubForm(posted(request), by, club)
    if form.is_valid():
        with refusals_on(form):
            clubs.edit(club, by, **form.settings())
            messages.success(request, "Saved. Events that are already on the calendar keep their own table.")
            return redirect(club)
    return render(request, "league/club_form.html", {"form": form, "club": club})


@action
def replace_invitation(request: HttpRequest, slug: str) -> HttpResponse:
    club = find_club(request, slug)
    with reporting(request, "The club has a new invitation. The old link lets nobody in."):
        by = organiser(request, club)
        check_unchanged(
            request, club.invitation, "The invitation has just been replaced. This is the new one."
        )
        clubs.replace_invitation(club, by)
    return redirect(club)


@action
def open_table(request: HttpRequest, slug: str) -> HttpResponse:
    club, player = find_club(request, slug), acting_player(request)
    NEW_ROOMS.spend(player.pk)
    with reporting(request):
        return redirect(clubs.open_table(club, player))
    return redirect(club)


@action
def leave(request: HttpRequest, slug: str) -> HttpResponse:
    club, player = find_club(request, slug), acting_player(request)
    with reporting(request, "You have left the club."):
        if member := club.member(player):
            changed = "You have not left, because what that would do has changed. Read it again."
            check_unchanged(request, members.after_leaving(member), changed)
        members.leave(club, player)
        return redirect("clubs")
    return redirect(club)


def _past_events(club: Club) -> QuerySet[Event]:
    over = club.events.filter(state__in=Event.OVER)
    past = over.exclude(state=Event.State.CANCELLED, starts_at__gt=timezone.now())
    return past.prefetch_related("trophies__player").order_by("-starts_at")


def _later(events: list[Event]) -> list[Event]:
    """All but the first, with one night to come for each series: its own page lists the rest."""
    shown: dict[object, Event] = {}
    for event in events:
        shown.setdefault(event.series_id if event.series_id and not event.running else event, event)
    return list(shown.values())[1:]
