"""The page and the endpoint for a table's result."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render

from accounts.views import posted
from games.league.corrections import entering, sitters
from games.league.corrections.entering import Outcome
from games.league.corrections.forms import ResultForm
from games.league.corrections.views import next_path
from games.league.models import EventTable
from games.league.models.event import SEATS
from games.league.views.access import find_event, form_page
from games.refusals import NotAllowed, Refused
from games.web.forms import refusals_on
from games.web.visitor import logged_in

# Of each name and number that is shown back to its sender.
LONGEST_ECHO = 40


@form_page
def table_result(request: HttpRequest, pk: int, seating: str) -> HttpResponse:
    if request.method == "POST" and _wants_json(request):
        return _answer_in_json(request, pk, seating)
    event, by = find_event(request, pk), logged_in(request, entering.NOT_YOURS)
    organises = event.club.run_by(by)
    console = "hall/" if organises and event.in_hall and not event.over else ""
    back = next_path(request, event.get_absolute_url() + console)
    try:
        table = entering.find(event, seating, by)
        form = ResultForm(posted(request), sitters.at(table), request.GET.get("by") == "place")
        if form.is_valid():
            with refusals_on(form):
                outcome = entering.enter(event, seating, by, form.result())
                level = messages.WARNING if outcome == Outcome.DISPUTED else messages.SUCCESS
                messages.add_message(request, level, _message(outcome, table))
                return redirect(back)
            # The refusal may have been that the seating has just gone.
            table = entering.find(event, seating, by)
    except entering.SeatingGone:
        return render(
            request, "league/corrections/gone.html", {"event": event, "sent": _sent(request)}, status=409
        )
    context = {"event": event, "table": table, "form": form, "organises": organises, "back": back}
    return render(request, "league/corrections/result.html", context)


def _wants_json(request: HttpRequest) -> bool:
    return request.get_preferred_type(["text/html", "application/json"]) == "application/json"


def _answer_in_json(request: HttpRequest, pk: int, seating: str) -> HttpResponse:
    try:
        event, by = find_event(request, pk), logged_in(request, entering.NOT_YOURS)
        table = entering.find(event, seating, by)
        form = ResultForm(request.POST, sitters.at(table))
        if not form.is_valid():
            return _refused(" ".join(form.faults()), 400)
        outcome = entering.enter(event, seating, by, form.result())
    except Http404 as error:
        return _refused(str(error), 404)
    except Refused as error:
        return _refused(str(error), 403 if isinstance(error, NotAllowed) else 409)
    return JsonResponse({"outcome": outcome, "message": _message(outcome, table)})


def _refused(message: str, status: int) -> HttpResponse:
    return JsonResponse({"outcome": "refused", "message": message}, status=status)


def _message(outcome: Outcome, table: EventTable) -> str:
    if outcome != Outcome.DISPUTED:
        return f"{table}: the result is in{', but the table is void' if table.voided_by_id else ''}."
    # Somebody else's result may have come in since the table was read.
    late = EventTable.objects.filter(pk=table.pk, entered_at=None).exists()
    why = "had been closed with no result" if late else "has a different result already"
    return f"{table} {why}. Yours has gone to the organisers to settle."


def _sent(request: HttpRequest) -> list[tuple[str, str]]:
    """The seats may be gone, so the names are those that the form sent."""
    sent = []
    for field in request.POST:
        kind, _, key = field.partition("-")
        if kind in ("score", "place"):
            name, number = request.POST.get(f"name-{key}", ""), request.POST.get(field, "")
            sent.append((name[:LONGEST_ECHO], number[:LONGEST_ECHO]))
    if winner := request.POST.get(f"name-{request.POST.get('winner')}"):
        sent.append((winner[: 2 * LONGEST_ECHO], "won"))
    return sent[: max(SEATS)]
