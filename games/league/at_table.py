"""What a table's page says of its event, and the alerts that send players there."""

from collections.abc import Collection, Iterator
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from django.db.models import F, OuterRef, Prefetch, Subquery
from django.template.loader import render_to_string
from django.utils import timezone

from accounts.models import Player
from games.league.models import Entrant, Event, EventSeat, EventTable, Member
from games.league.models.club import runs_clubs
from games.league.points import standings
from games.league.points.standings import EventLine
from games.league.sides import name_partners
from games.live.messaging.alerts import Alert

_MEMBER = Member.objects.filter(
    club=OuterRef("table__event__club"), player=OuterRef("entrant__player"), left_at=None
)
# Every page asks, and building this costs more than running it.
SEATS = (
    EventSeat.objects.filter(table__counted=False, table__match__room__seats__player=F("entrant__player"))
    .annotate(organises=Subquery(_MEMBER.values("organiser")))
    .prefetch_related(
        Prefetch("entrant", Entrant.objects.select_related("player")),
        Prefetch("table", EventTable.objects.select_related("match__room")),
        "table__event",
    )
)


class EventAtTables:
    """One event, as its tables show it. All who are shown it through one of these share its queries."""

    def __init__(self, event: Event) -> None:
        self.event = event

    @cached_property
    def _cap_at(self) -> datetime:
        return self.event.runs_out_at()

    @cached_property
    def _lines(self) -> dict[int, EventLine]:
        lines = standings.of_event(self.event)
        return {line.player_id: line for line in lines} if standings.contested(lines) else {}

    @cached_property
    def _field(self) -> int:
        return standings.field(list(self._lines.values()))

    def for_anyone(self, table: EventTable) -> dict[str, Any]:
        return {
            "table": table,
            "cap_at": None if table.counted else self._cap_at,
            "paused": self.event.paused,
        }

    def for_insider(
        self, table: EventTable, player: Player | None, seat: EventSeat | None, *, organises: bool
    ) -> dict[str, Any]:
        """For someone who may see the club."""
        event = self.event
        seen = self.for_anyone(table) | {
            "event": event,
            "seat": seat,
            "may_pause": organises and event.running and not (event.in_hall or table.counted),
            "just_ended": timezone.now() - event.since < timedelta(minutes=1),
        }
        if player and event.played_as.by_points and (table.counted or event.seated > 1):
            seen |= {"line": self._lines.get(player.pk), "field": self._field}
        return seen


def seated(player_ids: Collection[int]) -> Iterator[tuple[int, Alert]]:
    """A member's alert carries their table's strip, which is all that the table's shell lacks."""
    told = list(SEATS.filter(entrant__player__in=player_ids))
    events = {seat.table.event_id: EventAtTables(seat.table.event) for seat in told}
    for seat, partner in zip(told, name_partners(told), strict=True):
        table, player, strip = seat.table, seat.entrant.player, ""
        if not (match := table.match):
            continue
        if seat.organises is not None:  # it is None for someone who has left the club
            organises = seat.organises or runs_clubs(player)
            at = events[table.event_id].for_insider(table, player, seat, organises=organises)
            strip = render_to_string("league/table/strip.html", {"at": at, "room": match.room})
        context = {"table": table, "partner": partner, "strip": strip}
        html = render_to_string("league/alerts/seated.html", context)
        yield player.pk, Alert(f"event-table-{match.slug}", html, match.room.get_absolute_url())


def starting(player_ids: Collection[int]) -> Iterator[tuple[int, Alert]]:
    entered = Entrant.objects.filter(
        player__in=player_ids, withdrawn=False, event__reminded=True, event__seated=0
    )
    if not (pairs := list(entered.exclude(event__state__in=Event.OVER).values_list("player", "event"))):
        return
    for event in Event.objects.filter(pk__in={event_id for _, event_id in pairs}):
        html = render_to_string("league/alerts/starting.html", {"event": event})
        alert = Alert(event.start_alert, html, event.get_absolute_url())
        yield from ((player_id, alert) for player_id, event_id in pairs if event_id == event.pk)
