"""The home page's list of public tables, and its headcount. Open pages are told when these change."""

import hashlib
from typing import Any

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from games.live.messaging import delivery
from games.live.worker import database
from games.live.worker.hub import Hub
from games.rooms.matchmaking.finding import public_tables
from games.rooms.matchmaking.headcount import headcount
from games.standings.boards import wins_board
from games.web.views import fresh_page

TOPIC = "lobby"
# Every open home page fetches a changed list at about the same time, so they share one for this many seconds.
LIST_KEY, LIST_KEPT = "public-tables", 2


@fresh_page
def tables(request: HttpRequest) -> HttpResponse:
    """The list, or nothing if the page already shows it."""
    context = cache.get(LIST_KEY) or table_list()
    if request.GET.get("shown") == context["tables_digest"]:
        return HttpResponse(status=204)
    return render(request, "rooms/tables.html", context)


def table_list() -> dict[str, Any]:
    rooms, people = public_tables(), headcount()
    rows = render_to_string("rooms/table_rows.html", {"tables": rooms})
    # A page that opened before anyone had won gets its top five with the next list.
    any_leaders = bool(wins_board("all", with_bots=True).rankings(1))
    listed = {
        "table_rows": rows,
        "any_tables": bool(rooms),
        "any_leaders": any_leaders,
        "headcount": people,
        "tables_digest": hashlib.sha256(f"{rows}{people}{any_leaders}".encode()).hexdigest()[:12],
        "tables_topic": TOPIC,
    }
    cache.set(LIST_KEY, listed, LIST_KEPT)
    return listed


class ListWatch:
    """A sweep that nudges this worker's home pages when the list changes.

    It posts no bulletin: the list also changes as people go quiet, which no transaction records.
    """

    def __init__(self) -> None:
        self._digest = ""

    async def __call__(self, hub: Hub) -> None:
        before, self._digest = self._digest, ""
        if hub.sockets.following(TOPIC):
            self._digest = (await database.read(table_list))["tables_digest"]
            if self._digest != before:
                delivery.nudge_followers(hub, TOPIC)
