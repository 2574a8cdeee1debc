"""The ways in: a club's invitation, its Join button, and entering an event."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from games.league import finding
from games.league.events import entries
from games.league.membership import members, names
from games.league.models import Club, Event
from games.league.views.access import action, find_club, find_event, form_page, page
from games.refusals import Refused
from games.rooms.name_form import NameForm
from games.web.qr import qr_picture
from games.web.visitor import visitor


class JoinForm(NameForm):
    """A newcomer needs a name, and one that nobody else there has."""

    def __init__(self, request: HttpRequest, club: Club, event: Event | None, *, bound: bool = False) -> None:
        super().__init__(request, bound=bound)
        self.club, self.event = club, event
        player = visitor(request)
        if self.wanted and player and club.member(player):
            # Only as it is sent, since looking for a namesake reads every entrant.
            in_the_cup = bound and club.of_the_site
            self.wanted = in_the_cup and bool(names.why_not_named(player.name, player, club, event))
        self.fields["nickname"].widget.attrs["required"] = True

    def clean_nickname(self) -> str:
        typed, player = super().clean_nickname(), visitor(self.request)
        name = typed or (player.nickname if player else "")
        if self.wanted and not name:
            raise forms.ValidationError("Type your name, so that the others know who you are.")
        if self.wanted and (reason := names.why_not_named(name, player, self.club, self.event)):
            raise forms.ValidationError(reason)
        return typed


def way_in(request: HttpRequest, club: Club, event: Event | None) -> dict[str, Any]:
    """What the panel with the one button needs."""
    player = visitor(request)
    member = club.member(player)
    entered = bool(event and player and event.entrants.filter(player=player, withdrawn=False).exists())
    no_entry = "" if member else members.why_not_join(club, player)
    may_join = not (member or no_entry)
    if event and not (entered or no_entry):
        no_entry = entries.why_not_enter(event, player)
    form = JoinForm(request, club, event)
    return {
        "club": club,
        "event": event,
        "member": member,
        "entered": entered,
        "no_entry": no_entry,
        "may_join": may_join,
        "form": form,
    }


def invitation_context(request: HttpRequest, club: Club, event: Event | None = None) -> dict[str, str]:
    """For the panel that shares a club, or one of its events."""
    query = f"?event={event.pk}" if event else ""
    return {
        "link": request.build_absolute_uri(reverse("club_invitation", args=[club.invitation]) + query),
        "qr_code": reverse("club_qr", args=[club.invitation]) + query,
    }


@form_page
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    """A GET only asks, since chat apps fetch links to preview them."""
    club = _inviting(token)
    event = _invited_to(request, club)
    if request.method == "POST":
        return _let_in(request, club, None if "club-only" in request.GET else event, club.invitation)
    context = way_in(request, club, event)
    if context["entered"] or (context["member"] and (event is None or context["no_entry"])):
        return redirect(event or club)
    return _ask(request, club, event)


@page
def qr_code(request: HttpRequest, token: str) -> HttpResponse:
    club = _inviting(token)
    event = _invited_to(request, club) if "event" in request.GET else None
    return qr_picture(invitation_context(request, club, event)["link"])


@action
def join(request: HttpRequest, slug: str) -> HttpResponse:
    return _let_in(request, find_club(request, slug), None)


@action
def enter(request: HttpRequest, pk: int) -> HttpResponse:
    event = find_event(request, pk)
    return _let_in(request, event.club, event)


def _inviting(token: str) -> Club:
    club = Club.objects.filter(invitation=token.lower()).first()
    if club is None:
        raise Http404(
            "That invitation is mistyped or has been replaced. Ask a member of the club for its link."
        )
    return club


def _invited_to(request: HttpRequest, club: Club) -> Event | None:
    """The event that the link or the form names, or else the next that anyone may enter, if there is one."""
    named = request.POST.get("event", request.GET.get("event"))
    taking_entries = [event for event in finding.to_come(club) if event.takes_entries]
    if named is not None and request.method == "POST":
        # They are entered in what the page showed, or in nothing.
        return next((event for event in taking_entries if str(event.pk) == named), None)
    return min(taking_entries, key=lambda event: (str(event.pk) != named, event.limited), default=None)


def _let_in(request: HttpRequest, club: Club, event: Event | None, invitation: str = "") -> HttpResponse:
    form = JoinForm(request, club, event, bound=True)
    # Checked first, so that no guest is made only to be turned away.
    if reason := way_in(request, club, event)["no_entry"]:
        return _ask(request, club, event, no_entry=reason, status=409)
    if not form.is_valid():
        return _ask(request, club, event, form=form)
    player = visitor(request)
    namesake = player and not club.member(player) and names.listed_as(player.name, club)
    try:
        if event:
            entries.enter(event, form.save(), invitation)
        else:
            members.join(club, form.save(), invitation)
            messages.success(request, "You are a member.")
    except Refused as error:
        return _ask(request, club, event, no_entry=str(error), status=409)
    if namesake and player and not player.is_guest:
        messages.info(
            request, "The club had listed your name already. An organiser can hand you its results."
        )
    return redirect(event or club)


def _ask(
    request: HttpRequest, club: Club, event: Event | None, status: int = 200, **extra: Any
) -> HttpResponse:
    context = way_in(request, club, event)
    context["invited"] = "token" in getattr(request.resolver_match, "kwargs", {})
    context["back"] = request.get_full_path() if context["invited"] else (event or club).get_absolute_url()
    return render(request, "league/invitation.html", context | extra, status=status)
