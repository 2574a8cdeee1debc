"""Report forms. Guests have no profile, so players can also be reported from a room or a match."""

from collections.abc import Iterable, Sequence
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.guests import player_or_guest
from accounts.limits import TooOften, client_address
from accounts.models import Player
from accounts.views import posted
from games.friends import handles
from games.league.models import Club
from games.models import Match
from games.moderation import reports
from games.moderation.models import DETAILS_LENGTH, Report
from games.rooms.access import find_room
from games.web.views import form_page
from games.web.visitor import visitor


class DetailsField(forms.CharField):
    def to_python(self, value: Any) -> str | None:
        """A browser counts a newline as one character for `maxlength`, but sends CRLF."""
        return super().to_python(value and value.replace("\r\n", "\n"))


class ReportForm(forms.Form):
    subject = forms.ChoiceField(
        label="Who?",
        widget=forms.RadioSelect,
        error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose one of those listed."),
    )
    reason = forms.ChoiceField(
        label="What is wrong?",
        choices=Report.Reason.choices,
        widget=forms.RadioSelect,
        error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose a reason."),
    )
    details = DetailsField(
        label="Anything more (optional)",
        max_length=DETAILS_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 3, "dir": "auto"}),
    )

    def __init__(self, data: Any, subjects: Sequence[reports.Subject]) -> None:
        super().__init__(data)
        self.subjects = {f"{subject._meta.model_name}-{subject.pk}": subject for subject in subjects}
        choices = [(key, subject.name) for key, subject in self.subjects.items()]
        self.fields["subject"].choices = choices  # type: ignore[attr-defined]
        if len(choices) == 1:
            self.initial["subject"] = choices[0][0]


@form_page
def player(request: HttpRequest, username: str) -> HttpResponse:
    found = Player.objects.named(username)
    if found is None or not found.has_profile:
        raise Http404("No player has that name.")
    return _report(request, found.get_absolute_url(), _others(request, [found.pk]))


@form_page
def person(request: HttpRequest, handle: str) -> HttpResponse:
    found = handles.player_of(handle)
    if found is None:
        raise Http404("That link leads to nobody.")
    return _report(request, handles.page_of(found), _others(request, [found.pk]))


@form_page
def room(request: HttpRequest, code: str) -> HttpResponse:
    found = find_room(request, code)
    # Someone who was rude may have left before they could be reported.
    ids = {*found.seats.values_list("player", flat=True), found.last_leaver_id}
    if found.match:
        ids.update(found.match.participants.values_list("player", flat=True))
    return _report(request, found.get_absolute_url(), _others(request, ids))


@form_page
def match(request: HttpRequest, slug: str) -> HttpResponse:
    found = get_object_or_404(Match, slug=slug, ended_at__isnull=False)
    ids = set(found.participants.exclude(player=None).values_list("player", flat=True))
    if found.embargoed and request.user.pk not in ids:
        raise Http404("That match is not shown yet.")
    return _report(request, found.get_absolute_url(), _others(request, ids))


@form_page
def club(request: HttpRequest, slug: str) -> HttpResponse:
    found = get_object_or_404(Club, slug=slug, of_the_site=False)
    if not found.shown_to(visitor(request)):
        raise Http404("There is no such club.")
    return _report(request, found.get_absolute_url(), [found])


def _others(request: HttpRequest, ids: Iterable[int | None]) -> list[Player]:
    return list(Player.objects.filter(pk__in=set(ids) - {request.user.pk}, is_active=True).order_by("pk"))


def _report(request: HttpRequest, page: str, subjects: Sequence[reports.Subject]) -> HttpResponse:
    form, status = ReportForm(posted(request), subjects), 200
    if form.is_valid():
        said = form.cleaned_data
        try:
            reports.FROM_AN_ADDRESS.check(client_address(request))
            subject = form.subjects[said["subject"]]
            reports.make(player_or_guest(request), subject, said["reason"], said["details"], page)
        except TooOften as error:
            form.add_error(None, str(error))
            status = 429
        else:
            reports.FROM_AN_ADDRESS.count(client_address(request))
            messages.success(request, "Thank you. The site’s staff will look at your report.")
            return redirect(page)
    context = {"form": form, "subjects": subjects, "back": page}
    return render(request, "moderation/report.html", context, status=status)
