"""What an organiser does to an event."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import escape

from accounts.models import Player
from accounts.views import posted
from games.league.events import entries, reopening, schedule, states, weekly
from games.league.forms.events import EventForm, VoidForm, length_warning, usual_event
from games.league.models import Event, EventTable
from games.league.points import results
from games.league.views.access import action, find_club, form_page, organised, organiser, page
from games.refusals import Refused
from games.web.forms import check_unchanged, chosen, refusals_on, reporting


@form_page
def create(request: HttpRequest, slug: str) -> HttpResponse:
    club = find_club(request, slug)
    return event_form(request, usual_event(club), organiser(request, club))


@form_page
def edit(request: HttpRequest, pk: int) -> HttpResponse:
    return event_form(request, *organised(request, pk))


@page
def manage(request: HttpRequest, pk: int) -> HttpResponse:
    event, _ = organised(request, pk)
    entrants = event.entrants.exclude(withdrawn=True, removed=False).select_related("player")
    context = {
        "event": event,
        "entrants": sorted(entrants, key=lambda entrant: entrant.player.name.casefold()),
    }
    return render(request, "league/manage.html", context)


@action
def start(request: HttpRequest, pk: int) -> HttpResponse:
    event, by = organised(request, pk)
    with reporting(request):
        states.start_now(event, by, _shown(request))
    return redirect(event)


@action
def cancel(request: HttpRequest, pk: int) -> HttpResponse:
    event, by = organised(request, pk)
    every_night = "all" in request.GET
    with reporting(request, "All its nights are cancelled." if every_night else "That night is cancelled."):
        schedule.cancel(event, by, _shown(request), every_night=every_night)
        return redirect(event.club)
    return redirect(event)


@action
def resume(request: HttpRequest, slug: str) -> HttpResponse:
    club = find_club(request, slug)
    by, drop = organiser(request, club), "drop" in request.POST
    with reporting(request, "That weekly night has ended." if drop else "Its next night is on the calendar."):
        series = chosen(request, "series", club.series.all(), "That weekly night has been ended.")
        (schedule.drop if drop else weekly.resume)(series, by)
    return redirect(club)


@action
def stop(request: HttpRequest, pk: int) -> HttpResponse:
    event, by = organised(request, pk)
    with reporting(request, "No more games will be seated."):
        states.stop(event, by, _shown(request))
    return redirect(event)


@action
def play_on(request: HttpRequest, pk: int) -> HttpResponse:
    event, by = organised(request, pk)
    with reporting(request):
        if (where := request.POST.get("where")) not in ("online", "hall"):
            raise Refused("Choose online or a hall.")
        reopening.play_on(event, by, in_hall=where == "hall")
    # The console leads on to the event's page, unless it is open in a hall.
    return redirect("event_hall", pk)


@action
def add_game(request: HttpRequest, pk: int, games: int) -> HttpResponse:
    event, by = organised(request, pk)
    with reporting(request, "A game has been added."):
        states.add_game(event, by, games, _shown(request))
    return redirect(event)


@action
def change_entrant(request: HttpRequest, pk: int, change: str) -> HttpResponse:
    event, by = organised(request, pk)
    with reporting(request):
        entrant = chosen(request, "entrant", event.entrants.all(), "Choose one of the entrants.")
        (entries.remove if change == "remove" else entries.allow_back)(entrant, by)
        done = "has been removed from this event" if change == "remove" else "may enter again"
        messages.success(request, f"{entrant.player.name} {done}.")
    return redirect("event_manage", pk)


@action
def void(request: HttpRequest, pk: int, table: int) -> HttpResponse:
    event, by = organised(request, pk)
    found, form = _find_table(event, table), VoidForm(request.POST, by)
    with reporting(request, f"{found} is void for this event."):
        if not form.is_valid():
            raise Refused(form.errors["reason"][0])
        if found.voided_by and found.void_reason != form.cleaned_data["reason"]:
            raise Refused(f"{found.voided_by.name} has voided that match already.")
        results.void(found, by, form.cleaned_data["reason"], request.POST.get("effect"))
    return redirect(f"{reverse('event_games', args=[pk])}?game={found.game}")


@action
def restore(request: HttpRequest, pk: int, table: int) -> HttpResponse:
    event, by = organised(request, pk)
    found = _find_table(event, table)
    with reporting(request, f"The void of {str(found).lower()} is undone."):
        check_unchanged(
            request, found.void_reason, "That void changed after you opened the page, so nothing was done."
        )
        results.restore(found, by, request.POST.get("effect"))
    return redirect(f"{reverse('event_games', args=[pk])}?game={found.game}")


def _shown(request: HttpRequest) -> str:
    return request.POST.get("shown", "")


def _find_table(event: Event, pk: int) -> EventTable:
    table = event.tables.filter(pk=pk).first()
    if table is None:
        raise Http404("This event has no such table.")
    return table


def event_form(request: HttpRequest, event: Event, by: Player) -> HttpResponse:
    if "warning" in request.GET:
        # The form asks this whenever its table or its cap is changed.
        return HttpResponse(escape(EventForm(request.GET, by, event).warning()))
    form = EventForm(posted(request), by, event)
    if form.is_valid():
        with refusals_on(form):
            saved = form.save()
            if warning := form.warning():
                messages.warning(request, warning)
            if saved.picked and not (form.editing and form.initial["open_to"] == saved.open_to):
                return redirect("event_enter_members", saved.pk)
            if form.editing and saved.held_for_id and saved.top > int(form.initial["top"]):
                # A final's players are entered for them, so those whom it now takes in are offered too.
                return redirect("event_enter_members", saved.pk)
            if not saved.picked and saved.played_as.qualified() == set():
                messages.warning(request, "Its season has no table yet, so nobody can enter until it has.")
            return redirect(saved)
    context = {"form": form, "event": event, "warning": length_warning(event)}
    return render(request, "league/event_form.html", context)
