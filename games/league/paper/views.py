"""The sheet's page, and the page on which a night is typed in."""

from collections.abc import Callable, Collection
from datetime import date
from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from accounts.models import Player
from games.league.formats import FORMATS, Format
from games.league.forms.editing import OrganisersForm
from games.league.forms.fields import Words
from games.league.locking import check_active
from games.league.membership.listing import in_name_order
from games.league.models import Club, Event
from games.league.models.event import GAMES, SEATS, USUAL_FORMAT
from games.league.paper import sheet, storing
from games.league.paper.naming import Unconfirmed, typed_name
from games.league.paper.reading import Fault, Faulty
from games.league.points.scoring import table_points
from games.league.sides import by_side
from games.league.typed import DayField
from games.league.views.access import find_club, find_event, form_page, organised, organiser
from games.refusals import NotAllowed, Refused
from games.text.guide import card_values
from games.web.forms import reporting

# Lines in the list by name, for latecomers.
SPARE_LINES = 4


class PastNightForm(OrganisersForm):
    name = Words(label="Event name")
    day = DayField()
    format = forms.ChoiceField(
        choices=[(key, one.name) for key, one in FORMATS.items() if not one.why_not_paper], required=False
    )

    def __init__(self, data: Any, by: Player, club: Club) -> None:
        super().__init__(data, by, initial={"name": "Card night"})
        self.today = club.day_of(timezone.now())

    def clean_day(self) -> date:
        day: date = self.cleaned_data["day"]
        if day > self.today:
            raise forms.ValidationError("That day is still to come. Use New event for it.")
        return day


@form_page
def printed_sheet(request: HttpRequest, pk: int) -> HttpResponse:
    event = find_event(request, pk)
    by, members = organiser(request, event.club), in_name_order(event.club.members.all())
    if event.club.of_the_site or event.played_as.why_not_paper:
        raise Refused(storing.why_not(event))
    ticked = set(event.sheet_seats.values_list("member__player", flat=True))
    entered = set(event.entrants.filter(withdrawn=False).values_list("player", flat=True))
    left_off = [member for member in members if ticked and member.player_id in entered - ticked]
    ticked = ticked or entered
    if request.method == "POST":
        sent = set(request.POST.getlist("member"))
        coming = [member for member in members if str(member.pk) in sent]
        ticked = {member.player_id for member in coming}
        with reporting(request):
            sheet.make(event, by, coming, request.POST.get("shown", ""))
            return redirect("event_sheet", pk)
    version = sheet.version(event)
    games = sheet.still_to_play(event) if version or not event.games_to_come else {}
    context = {
        "event": event,
        "members": members,
        "ticked": ticked,
        "left_off": left_off,
        "version": version,
        "games": games,
        "lines": sheet.by_name(games),
        "spare_lines": range(SPARE_LINES),
        "seats": range(SEATS[-1]),
        "starts_at": event.starts_at.astimezone(event.club.zone).replace(tzinfo=None),
        "rules": event.played_as.rules,
        "card_values": " ".join(card_values(event.played_as.rules)),
        "points": {
            size: [table_points(n + 1, range(1, size + 1)) for n in range(size)] for size in SEATS[::-1]
        },
    }
    return render(request, "league/paper/sheet.html", context)


@form_page
def type_in(request: HttpRequest, pk: int) -> HttpResponse:
    event, by = organised(request, pk)

    def store(text: str, confirmed: Collection[str]) -> Event:
        storing.type_in(event, by, text, confirmed)
        return event

    if request.method == "POST":
        return _save(request, store)
    check_active(event.club)
    if reason := storing.why_not(event):
        return render(request, "league/paper/not_yet.html", {"event": event, "reason": reason})
    context = {
        "event": event,
        "to_come": event.state == Event.State.SCHEDULED and event.starts_at > timezone.now(),
    }
    return _typing_page(request, event.club, event.played_as, _starting_point(event), context)


@form_page
def add_past(request: HttpRequest, slug: str) -> HttpResponse:
    """Its name and day are in the address, so nothing is stored until its results are."""
    club = find_club(request, slug)
    by = organiser(request, club)
    check_active(club)
    form = PastNightForm(request.GET if "day" in request.GET else None, by, club)
    if not form.is_valid():
        return render(request, "league/paper/past_night.html", {"club": club, "form": form})
    name, day = form.cleaned_data["name"], form.cleaned_data["day"]
    key = form.cleaned_data["format"] or USUAL_FORMAT
    played_as = Event(options=club.options, format=key).played_as
    if request.method == "POST":
        return _save(request, partial(storing.add_past, club, by, name, day, format=key, **played_as.fixes))
    if event := storing.past_night(club, name, day):
        return redirect("event_type_in", event.pk)
    context = {"name": name, "day": day, "same_day": club.events.filter(day=day).first()}
    return _typing_page(request, club, played_as, {"games": [[]], "settled": []}, context)


def _starting_point(event: Event) -> dict[str, Any]:
    """For static/league/paper/type-in.js: the tables to fill in, by game, and those that have a result."""
    to_play, settled = sheet.still_to_play(event), list(storing.settled(event))
    for game in range(1, event.seated + 1):
        if out := sheet.sat_out(event, game):
            to_play.setdefault(game, {})[sheet.NO_TABLE] = out
    games = [
        [
            {"number": number, "seats": [[typed_name(player), ""] for player in players]}
            for number, players in to_play.get(game, {}).items()
        ]
        for game in range(1, max(1, event.seated, *to_play) + 1)
    ]
    results = [
        {
            "game": table.game,
            "number": table.number,
            "void": table.void,
            "seats": [
                [typed_name(seat.entrant.player), seat.place if seat.score is None else seat.score]
                for side in by_side(table.seats.all())
                for seat in side
            ],
        }
        for table in settled
    ]
    return {"games": games, "settled": results}


def _typing_page(
    request: HttpRequest, club: Club, played_as: Format, start: dict[str, Any], context: dict[str, Any]
) -> HttpResponse:
    start |= {"mostGames": GAMES[-1], "mostSeats": SEATS[-1], "mostByes": played_as.most_byes}
    start["partners"] = played_as.rules.partners
    context |= {"club": club, "members": in_name_order(club.members.all()), "start": start}
    return render(request, "league/paper/type_in.html", context)


def _save(request: HttpRequest, store: Callable[[str, Collection[str]], Event]) -> JsonResponse:
    """The page stays as it is until the night has been stored, so a refusal loses nothing."""
    try:
        event = store(request.POST.get("night", ""), request.POST.get("new", "").splitlines())
    except NotAllowed:
        raise
    except Unconfirmed as error:
        return JsonResponse({"new": list(error.likely.items())}, status=409)
    except Refused as error:
        faults = error.faults if isinstance(error, Faulty) else [Fault(str(error))]
        return JsonResponse({"faults": [fault._asdict() for fault in faults]}, status=409)
    messages.success(request, "The results are in.")
    return JsonResponse({"next": event.get_absolute_url()})
