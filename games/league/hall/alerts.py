"""Telling players where they sit, on whichever page they have open."""

from collections.abc import Collection, Iterator

from django.db.models import Exists, F, OuterRef
from django.template.loader import render_to_string

from games.league.models import Bye, Event, EventSeat, Member
from games.league.sides import name_partners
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
    told = list(seats.exclude(Exists(organises)).select_related("entrant", "table__event"))
    for seat, partner in zip(told, name_partners(told), strict=True):
        table = seat.table
        html = render_to_string("league/hall/alert.html", {"table": table, "partner": partner})
        key, event_page = f"hall-table-{table.seating}", table.event.get_absolute_url()
        yield seat.entrant.player_id, alerts.Alert(key, html, event_page)


@alerts.register
def sitting_out(player_ids: Collection[int]) -> Iterator[tuple[int, alerts.Alert]]:
    byes = Bye.objects.filter(
        entrant__player__in=player_ids,
        entrant__event__state=Event.State.PLAYING,
        game=F("entrant__event__seated"),
    )
    organises = Member.objects.filter(
        club=OuterRef("entrant__event__club"), player=OuterRef("entrant__player"), organiser=True
    )
    for bye in byes.exclude(Exists(organises)).select_related("entrant__event"):
        event = bye.entrant.event
        html = render_to_string("league/hall/bye_alert.html", {"bye": bye, "event": event})
        yield bye.entrant.player_id, alerts.Alert(f"hall-bye-{bye.pk}", html, event.get_absolute_url())
