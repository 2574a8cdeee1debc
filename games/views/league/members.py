"""A club's members, and what an organiser can do to one."""

from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.models import NAME_LENGTH
from accounts.spelling import name_key
from games.league import handover, members
from games.league.models import Club, Member
from games.views.league.access import action, chosen, find_club, organiser, page, telling
from games.views.lobby.access import visitor
from games.views.paging import Listing

PAGE_SIZE = 50
CHANGES = {
    "promote": (members.make_organiser, "{} is an organiser."),
    "demote": (members.unmake_organiser, "{} is not an organiser any more."),
    "remove": (members.remove, "{} has been removed, and can’t rejoin until you allow it."),
    "allow": (members.allow_back, "{} may rejoin."),
}


@page
def member_list(request: HttpRequest, slug: str) -> HttpResponse:
    club = find_club(request, slug)
    organises = club.run_by(visitor(request))
    sought = request.GET.get("name", "").replace("\0", "").strip()[: 4 * NAME_LENGTH]
    listing = Listing(request, {}, PAGE_SIZE)
    listing.shown["name"] = sought
    shown = Q(left_at=None) | Q(removed=True) if organises else Q(left_at=None)
    named = Q(player__is_guest=False, player__name_key__contains=name_key(sought)) | Q(
        player__nickname__icontains=sought
    )
    found = club.members.filter(shown, named).select_related("player")
    listed = list(
        found.order_by("removed", "-organiser", "joined_at")[listing.skip : listing.skip + PAGE_SIZE + 1]
    )
    context = {
        "club": club,
        "members": listed[:PAGE_SIZE],
        "organises": organises,
        "sought": sought,
        "page": listing,
        "more": len(listed) > PAGE_SIZE,
    }
    return render(request, "league/members.html", context)


@page
def member_page(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    club = find_club(request, slug)
    by = organiser(request, club)
    member = _find_member(club, pk)
    # Newest first, since someone who came back in another browser has joined lately.
    heirs = club.members.filter(left_at=None).exclude(pk=pk).select_related("player").order_by("-joined_at")
    context = {
        "club": club,
        "member": member,
        "may_unmake": members.may_unmake(club, by),
        "heirs": heirs[:200],
    }
    return render(request, "league/member.html", context)


@action
def change(request: HttpRequest, slug: str, pk: int, change: str) -> HttpResponse:
    club = find_club(request, slug)
    by = organiser(request, club)
    member = _find_member(club, pk)
    act, done = CHANGES[change]
    with telling(request, done.format(member.player.name)):
        act(member, by)
    return redirect("club_members", club.slug)


@action
def hand_over(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    club = find_club(request, slug)
    by = organiser(request, club)
    old = _find_member(club, pk)
    with telling(request, f"The results of {old.player.name} have been handed over."):
        new = chosen(request, "to", club.members.all(), "Choose the member who should have the results.")
        handover.hand_over(old, new, by)
    return redirect("club_members", club.slug)


def _find_member(club: Club, pk: int) -> Member:
    member = club.members.select_related("player").filter(pk=pk).first()
    if member is None:
        raise Http404("This club has no such member.")
    return member
