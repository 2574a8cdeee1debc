"""Telling players where they sit, on whichever page they have open."""

from collections.abc import Collection, Iterator

from django.db.models import Exists, F, OuterRef
from django.template.loader import render_to_string

from games.league.models import Event, EventSeat, Member
from games.live.messaging import alerts


@alerts.register
def seated(player_ids: Collection[int]) -> Iterator[tuple[int, alerts.Alert]]:
    seats = EventSeat.objects.filter(
        entrant__player__in=player_ids,
        table__real_cards=True,
        table__counted=False,
        table__voided_by=None,
        table__event__in_hall=True,
        table__event__state=Event.State.PLAYING,
        table__game=F("table__event__seated"),
    )
    # An organiser's console shows their table, and an alert would cover their other tools all night.
    organises = Member.objects.filter(
        club=OuterRef("table__event__club"), player=OuterRef("entrant__player"), organiser=True
    )
    for seat in seats.exclude(Exists(organises)).select_related("entrant", "table__event"):
        table = seat.table
        html = render_to_string("league/hall/alert.html", {"table": table})
        key, event_page = f"hall-table-{table.seating}", table.event.get_absolute_url()
        yield seat.entrant.player_id, alerts.Alert(key, html, event_page)
