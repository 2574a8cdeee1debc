"""What the table asks for over HTTP: the score sheet, and keeping a player's preferences."""

from django.db import transaction
from django.forms import modelform_factory
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import render

from accounts.models import Player
from games import live
from games.rooms.access import find_room, known_player
from games.standings.sides import sides_of
from games.web.views import action, fresh_page

TableMenuForm = modelform_factory(
    Player, fields=["sort_by", "bot_pace", "four_colour", "sound", "show_reactions", "call_reminder"]
)


@fresh_page
def score_sheet(request: HttpRequest, code: str) -> HttpResponse:
    match = find_room(request, code).match
    if match is None:
        raise Http404("No match has been dealt at this table.")
    sides = sides_of(match, list(match.participants.select_related("player")))
    return render(request, "table/score_sheet.html", {"sides": sides, "rules": match.rules})


@action
def preferences(request: HttpRequest) -> HttpResponse:
    player = known_player(request)
    form = TableMenuForm(request.POST, instance=player)
    if not form.is_valid():
        reason = "A hand is sorted by suit or by rank, and bots are relaxed, normal or fast."
        return HttpResponseBadRequest(reason, content_type="text/plain")
    player.call_taught |= "call_taught" in request.POST
    # The page names what was touched on it, since the rest may have been changed elsewhere.
    touched = form.fields.keys() & set(request.POST.getlist("touched"))
    with transaction.atomic():
        player.save(update_fields=[*touched, "call_taught"])
        if "bot_pace" in touched and "bot_pace" in form.changed_data:
            live.follow_pace(player)
    return HttpResponse(status=204)
