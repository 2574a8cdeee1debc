from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.views.decorators.http import conditional_page

from games.engine.rules import END_AT, PLAYERS
from games.league.scorepad.data import SIDES, describe_rulesets, describe_table
from games.league.views.access import acting_player, find_event, page
from games.refusals import NotAllowed
from games.rooms.choosing.house_rules import saved_rulesets
from games.rooms.choosing.rules_form import NAMED_RULESETS
from games.web.views import fresh_page
from games.web.visitor import visitor


@conditional_page
@page
def scorepad(request: HttpRequest) -> HttpResponse:
    return _pad()


@page
def table_scorepad(request: HttpRequest, pk: int, seating: str) -> HttpResponse:
    event, player = find_event(request, pk), acting_player(request)
    table = event.tables.filter(seating=seating, real_cards=True).first()
    if table is None:
        # Not a 404: the phone may hold scores from before the table was seated again.
        return _pad(visitor=str(player.pk), reseated=True)
    if not (table.seats.filter(entrant__player=player).exists() or event.club.run_by(player)):
        raise NotAllowed("Only this table’s players, or an organiser, can keep its score.")
    return _pad(visitor=str(player.pk), table=describe_table(event, table), noResult=not table.entered_at)


@fresh_page
def session(request: HttpRequest) -> HttpResponse:
    """All that the shell leaves out, because it depends on who asks."""
    player = visitor(request)
    return JsonResponse(
        {
            "player": str(player.pk) if player else "",
            "guest": bool(player and player.is_guest),
            "csrfToken": get_token(request),
            "rulesets": describe_rulesets(saved_rulesets(player)),
        }
    )


def _pad(**personal: Any) -> HttpResponse:
    """Rendered without the request, so that with no arguments it is the same for everyone."""
    given = {
        "rulesets": describe_rulesets(NAMED_RULESETS),
        "lengths": {by: {"min": allowed[0], "max": allowed[-1]} for by, allowed in END_AT.items()},
        "players": {"min": PLAYERS[0], "max": PLAYERS[-1]},
        "sides": SIDES,
    }
    return HttpResponse(render_to_string("league/scorepad/page.html", {"given": given | personal}))
