"""The lists of corrections, and what an organiser does from them."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.views import posted
from games.league.corrections import amending, entering, history, sitters
from games.league.corrections.forms import AdjustmentForm, CorrectionForm
from games.league.corrections.notifying import games_path, list_path
from games.league.models import Correction, Dispute, Event, Season
from games.league.views.access import action, find_event, find_season, form_page, organiser, page
from games.web.forms import chosen, refusals_on, reporting
from games.web.paging import Listing
from games.web.visitor import own_path, visitor

PAGE_SIZE = 20


@page
def correction_list(request: HttpRequest, pk: int, of: str) -> HttpResponse:
    contest, listing = _find(request, pk, of), Listing(request, {}, PAGE_SIZE)
    context = {
        of: contest,
        "contest": contest,
        "amendments": listing.trim(history.latest(contest, listing.window.stop)[listing.window]),
        "organises": contest.club.run_by(visitor(request)),
        "page": listing,
    }
    return render(request, "league/corrections/list.html", context)


@form_page
def correct(request: HttpRequest, pk: int, table: int) -> HttpResponse:
    event = find_event(request, pk)
    by, found = organiser(request, event.club), event.tables.filter(pk=table).first()
    if found is None:
        raise Http404("This event has no such table.")
    amending.check_correctable(found)
    at_the_table = sitters.at(found)
    usual = "place" if found.entered_at and any(one.line[1] is None for one in at_the_table) else "score"
    form = CorrectionForm(posted(request), at_the_table, request.GET.get("by", usual) == "place")
    shown, back = request.POST.get("shown", ""), f"{games_path(found)}#table-{found.pk}"
    if form.is_valid():
        with refusals_on(form):
            amending.correct(
                found, by, form.result(), form.cleaned_data["reason"], shown, request.POST.get("effect")
            )
            messages.success(request, f"{found} is corrected.")
            return redirect(back)
    context = {"event": event, "table": found, "form": form, "shown": sitters.fingerprint(found)}
    # The form now carries the new fingerprint, so it must show the result that it would replace.
    if form.is_bound and shown != context["shown"]:
        context["changed_to"] = sitters.at(found)
    return render(request, "league/corrections/correct.html", context | {"back": back})


@form_page
def adjust(request: HttpRequest, pk: int, of: str) -> HttpResponse:
    contest = _find(request, pk, of)
    by = organiser(request, contest.club)
    amending.check_adjustable(contest)
    form = AdjustmentForm(posted(request), amending.adjustable(contest))
    if form.is_valid():
        with refusals_on(form):
            amending.adjust(contest, by, *map(form.cleaned_data.__getitem__, ("player", "points", "reason")))
            messages.success(request, "The points are changed.")
            return redirect(list_path(contest))
    return render(request, "league/corrections/adjust.html", {of: contest, "contest": contest, "form": form})


@action
def undo(request: HttpRequest, pk: int, of: str) -> HttpResponse:
    contest = _find(request, pk, of)
    by, gone = organiser(request, contest.club), "That correction is gone."
    with reporting(request, "That is undone."):
        if isinstance(contest, Event) and "correction" in request.POST:
            corrections = Correction.objects.filter(table__event=contest)
            correction = chosen(request, "correction", corrections, gone)
            amending.undo_correction(correction, by, request.POST.get("effect"))
        else:
            amending.undo_adjustment(
                chosen(request, "adjustment", contest.adjustments.all(), gone), contest, by
            )
    return redirect(next_path(request, list_path(contest)))


@action
def settle(request: HttpRequest, pk: int) -> HttpResponse:
    event = find_event(request, pk)
    by, accept = organiser(request, event.club), "accept" in request.POST
    with reporting(request, f"That result is {'accepted' if accept else 'declined'}."):
        dispute = chosen(
            request, "dispute", Dispute.objects.filter(table__event=event), "That result is gone."
        )
        entering.settle(dispute, by, accept, request.POST.get("shown", ""), request.POST.get("effect"))
    return redirect(next_path(request, event.get_absolute_url()))


def next_path(request: HttpRequest, default: str) -> str:
    """The page that asked to be returned to, if it is on this site."""
    return own_path(request.GET.get("next", "")) or default


def _find(request: HttpRequest, pk: int, of: str) -> Event | Season:
    return find_event(request, pk) if of == "event" else find_season(request, pk)
