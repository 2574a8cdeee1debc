"""Making a personal link, using one, and undoing what one or a hand-over did."""

import secrets

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.guests import player_or_guest
from games.league.membership import handover, links, undoing
from games.league.models import Entrant
from games.league.views.access import action, find_club, organiser, page
from games.league.views.members import PAGE_SIZE, find_member
from games.refusals import Refused
from games.web import views
from games.web.forms import chosen, reporting
from games.web.paging import Listing
from games.web.qr import qr_picture
from games.web.visitor import visitor


@action
def make(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    """It answers with the page itself, since a redirect or a message would be stored with the token in it."""
    club = find_club(request, slug)
    by = organiser(request, club)
    member = find_member(club, pk)
    with reporting(request):
        nonce = request.POST.get("nonce") or secrets.token_hex(16)
        token = links.make(member, by, nonce, request.POST.get("shown", ""))
        context = {"club": club, "member": member, "token": token, "link": _address(request, token)}
        return render(request, "league/membership/link.html", context)
    return redirect("member", club.slug, member.pk)


@views.fresh_page
def qr_code(request: HttpRequest, token: str) -> HttpResponse:
    if links.find(token) is None:
        raise Http404
    return qr_picture(_address(request, token))


@views.fresh_form_page
def use(request: HttpRequest, token: str) -> HttpResponse:
    """A GET only asks, since chat apps fetch links to preview them."""
    player = visitor(request)
    # The answer to their tap was lost, or they have opened the link again.
    if club := links.used_by(token, player):
        return redirect(club)
    problem = ""
    if request.method == "POST":
        try:
            club = links.take(token, player, lambda: player_or_guest(request))
        except Refused as error:
            problem = str(error)
        else:
            messages.success(request, "The membership and its results are yours.")
            return redirect(club)
    link = links.find(token)
    if link is None:
        return render(request, "league/membership/dead_link.html", {"reason": links.DEAD}, status=404)
    member, club = link.member, link.member.club
    own = club.member(player)
    played = Entrant.objects.filter(player=member.player, event__in=club.events.all(), played__gt=0)
    moves = handover.shown_moves(club, member.player, player) if player else []
    context = {
        "club": club,
        "member": member,
        "own": own,
        "played": played.count(),
        "clashes": sum(bool(move.overlap.clashes) for move in moves),
        "problem": links.why_not_take(link, player),
    }
    return render(request, "league/membership/take.html", context, status=409 if problem else 200)


@page
def handovers(request: HttpRequest, slug: str) -> HttpResponse:
    club = find_club(request, slug)
    organiser(request, club)
    paging = Listing(request, {}, PAGE_SIZE)
    records = paging.trim(club.handovers.select_related("old", "new").order_by("-pk")[paging.window])
    return render(
        request, "league/membership/handovers.html", {"club": club, "records": records, "page": paging}
    )


@action
def undo(request: HttpRequest, slug: str) -> HttpResponse:
    club = find_club(request, slug)
    by = organiser(request, club)
    with reporting(request):
        record = chosen(request, "shown", club.handovers.all(), "That has been undone already.")
        undoing.undo(record, by)
        messages.success(request, f"{record.old.name} has the membership and its results back.")
    return redirect("club_members", club.slug)


def _address(request: HttpRequest, token: str) -> str:
    return request.build_absolute_uri(reverse("personal_link", args=[token]))
