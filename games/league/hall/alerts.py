"""Telling players where they sit, on whichever page they have open."""

from collections.abc import Collection, Iterator

from django.db.models import Exists, F, OuterRef
from django.template.loader import render_to_string

from games.league.models import Bye, Event, EventSeat, Member
from games.league.sides import name_partners
from games.live.messaging import alerts


def _organises(event: str) -> Exists:
    """An organiser's console shows their table, and an alert would cover their other tools all night."""
    club, player = OuterRef(f"{event}__club"), OuterRef("entrant__player")
    return Exists(Member.objects.filter(club=club, player=player, organiser=True))


# Every page asks, and building these costs more than running them.
SEATS = EventSeat.objects.filter(
    ~_organises("table__event"),
    table__real_cards=True,
    table__counted=False,
    table__voided_by=None,
    table__event__in_hall=True,
    table__event__state=Event.State.PLAYING,
    table__game=F("table__event__seated"),
).prefetch_related("entrant", "table__event")
BYES = Bye.objects.filter(
    ~_organises("entrant__event"),
    entrant__event__state=Event.State.PLAYING,
    game=F("entrant__event__seated"),
).prefetch_related("entrant__event")


@alerts.register
def seated(player_ids: Collection[int]) -> Iterator[tuple[int, alerts.Alert]]:
    told = list(SEATS.filter(entrant__player__in=player_ids))
    for seat, partner in zip(told, name_partners(told), strict=True):
        table = seat.table
        html = render_to_string("league/hall/alert.html", {"table": table, "partner": partner})
        key, event_page = f"hall-table-{table.seating}", table.event.get_absolute_url()
        yield seat.entrant.player_id, alerts.Alert(key, html, event_page)


@alerts.register
def sitting_out(player_ids: Collection[int]) -> Iterator[tuple[int, alerts.Alert]]:
    for bye in BYES.filter(entrant__player__in=player_ids):
        event = bye.entrant.event
        html = render_to_string("league/hall/bye_alert.html", {"bye": bye, "event": event})
        yield bye.entrant.player_id, alerts.Alert(f"hall-bye-{bye.pk}", html, event.get_absolute_url())
