"""A club's members, and what an organiser can do to one."""

import secrets
from contextlib import nullcontext
from typing import Any

from django.contrib import messages
from django.db.models import Exists, F, OuterRef, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import salted_hmac

from accounts.models import FULL_NAME_LENGTH, Player
from accounts.spelling import name_key
from games.league.locking import changing
from games.league.membership import handover, links, listing, members
from games.league.models import Club, EventSeat, Member
from games.league.views.access import action, find_club, form_page, organiser, page
from games.refusals import Refused
from games.web.forms import check_unchanged, chosen, reporting
from games.web.paging import Listing
from games.web.visitor import by_htmx, visitor

PAGE_SIZE = 50
HEIRS = 200
CHANGES = {
    "promote": (members.make_organiser, "{} is an organiser."),
    "demote": (members.unmake_organiser, "{} is not an organiser any more."),
    "remove": (members.remove, "{} has been removed, and can’t rejoin until you allow it."),
    "allow": (members.allow_back, "{} may rejoin."),
    "relist": (members.allow_back, "{} is a member again."),
    "unlink": (links.cancel, "The link for {} no longer works."),
}


@page
def member_list(request: HttpRequest, slug: str) -> HttpResponse:
    club = find_club(request, slug)
    organises = club.run_by(visitor(request))
    sought = _search_text(request)
    paging = Listing(request, {}, PAGE_SIZE)
    paging.shown["name"] = sought
    shown = Q(left_at=None)
    if organises:
        # A guest who has left may come back in another browser, and want their results.
        played = EventSeat.objects.filter(entrant__player=OuterRef("player"), table__event__club=club)
        shown |= Q(removed=True) | Q(Exists(played), player__is_guest=True, player__deleted_at=None)
    found = club.members.filter(shown, _named(sought)).select_related("player")
    in_order = found.order_by(F("left_at").desc(nulls_first=True), "-organiser", "joined_at")
    on_page = paging.trim(in_order[paging.window])
    context = {
        "club": club,
        "members": on_page,
        "organises": organises,
        "sought": sought,
        "page": paging,
        "handed_over": organises and club.handovers.exists(),
    }
    return render(request, "league/members.html", context)


@page
def member_page(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    club = find_club(request, slug)
    by = organiser(request, club)
    return _member_page(request, find_member(club, pk), by)


@action
def change(request: HttpRequest, slug: str, pk: int, change: str) -> HttpResponse:
    club = find_club(request, slug)
    by = organiser(request, club)
    member = find_member(club, pk)
    act, done = CHANGES[change]
    with reporting(request, done.format(member.player.name)):
        changed = f"Nothing was done: {member.player.name}’s membership changed after you opened it."
        check_unchanged(request, member.status, changed)
        act(member, by)
    return redirect("club_members", club.slug)


@form_page
def hand_over(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    """A GET says what a hand-over would change. A POST makes it, if that is still what it would change."""
    club = find_club(request, slug)
    by = organiser(request, club)
    old = find_member(club, pk)
    try:
        with changing(club) if request.method == "POST" else nullcontext():
            new = chosen(request, "to", club.members.all(), "Choose the member who should have the results.")
            handover.check(old, new)
            preview = _preview(old, new)
            if request.method == "POST":
                if request.POST.get("shown", preview["fingerprint"]) == preview["fingerprint"]:
                    handover.hand_over(old, new, by)
                    messages.success(request, f"{new.player.name} has the results of {old.player.name}.")
                    return redirect("club_members", club.slug)
                preview["problem"] = "Not handed over yet. Read what will change, and press the button again."
    except Refused as error:
        preview = {"problem": str(error)}
    if by_htmx(request):
        return render(request, "league/parts/hand_over.html", {"member": old} | preview)
    return _member_page(request, old, by, **preview)


@action
def respell(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    club = find_club(request, slug)
    by = organiser(request, club)
    member, typed = find_member(club, pk), request.POST.get("name", "")
    try:
        listing.respell(member, by, typed)
    except Refused as error:
        return _member_page(request, member, by, typed=typed.replace("\0", ""), misspelt=str(error))
    messages.success(request, f"The name is now {member.player.name}.")
    return redirect("club_members", club.slug)


@action
def erase(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    club = find_club(request, slug)
    by = organiser(request, club)
    member = find_member(club, pk)
    with reporting(request, "The name has been erased."):
        changed = f"Nothing was done: {member.player.name}’s results changed after you opened the page."
        check_unchanged(request, str(listing.has_results(member)), changed)
        listing.erase(member, by)
    return redirect("club_members", club.slug)


def _preview(old: Member, new: Member) -> dict[str, Any]:
    moves = handover.shown_moves(old.club, old.player, new.player)
    met = [move for move in moves if move.overlap.clashes or (move.new and move.new.played)]
    effects = [(move.old.pk, move.old.points, move.new and move.new.points, move.overlap) for move in moves]
    fingerprint = salted_hmac("hand-over", repr((new.pk, new.player_id, effects))).hexdigest()
    return {"heir": new, "moved": len(moves) - len(met), "met": met, "fingerprint": fingerprint}


def _member_page(request: HttpRequest, member: Member, by: Player, **preview: Any) -> HttpResponse:
    club, sought = member.club, _search_text(request)
    others = club.members.filter(_named(sought), left_at=None).exclude(pk=member.pk).select_related("player")
    # Newest first, since someone who came back in another browser has joined lately.
    heirs = list(others.order_by("-joined_at")[:HEIRS])
    if (heir := preview.get("heir")) and heir not in heirs:
        heirs.insert(0, heir)
    context = {
        "club": club,
        "member": member,
        "may_unmake": members.may_unmake(club, by),
        "heirs": heirs,
        "sought": sought,
        "more": len(heirs) >= HEIRS,
        "has_results": str(listing.has_results(member)),
        "taken": club.handovers.filter(new=member.player_id).select_related("old", "new").order_by("-pk"),
        "link": links.of(member),
        "link_version": links.version(member),
        "no_link": links.why_none(member),
        "nonce": secrets.token_hex(16),
    }
    return render(request, "league/member.html", context | preview)


def _search_text(request: HttpRequest) -> str:
    return request.GET.get("name", "").replace("\0", "").strip()[: 2 * FULL_NAME_LENGTH]


def _named(sought: str) -> Q:
    account = Q(player__is_guest=False, player__name_key__contains=name_key(sought))
    return account | Q(player__nickname__icontains=sought)


def find_member(club: Club, pk: int) -> Member:
    member = club.members.select_related("player").filter(pk=pk).first()
    if member is None:
        raise Http404("This club has no such member. They may have logged in, or been handed over.")
    return member
