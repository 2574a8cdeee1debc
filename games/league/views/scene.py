"""What the live part of an event's page shows. Every list is cut short, so a large field costs no more."""

from itertools import groupby
from typing import Any

from django.db.models import Case, Count, Prefetch, Q, QuerySet, When

from accounts.models import Player
from games.league.events import attendance
from games.league.hall import seating_plan
from games.league.models import Event, EventSeat, EventTable
from games.league.points import scoring, standings
from games.league.views.people import NamedLine, leaders_and
from games.players.hooks import HOOKS

LINES = 14
FACES = 14
TABLES = 4
VOIDS = 3


def scene(event: Event, player: Player | None) -> dict[str, Any]:
    played_as = event.played_as
    # Until the end, a format without points has nothing to rank by.
    lines = played_as.standings() if played_as.by_points or event.over else []
    rows = leaders_and(player, lines, LINES)
    own_line = next((line for line in lines if player and line.player_id == player.pk), None)
    voids = list(event.tables.void().select_related("voided_by", "match")[: VOIDS + 1])
    context = {
        "event": event,
        "played_as": played_as,
        "club": event.club,
        "rows": rows,
        "field": standings.field(lines),
        "contested": standings.contested(lines),
        "more_lines": len(lines) > len(rows),
        "own_line": own_line,
        "voids": voids[:VOIDS],
        "more_voids": len(voids) > VOIDS,
    }
    if event.over and context["contested"]:
        counts = own_line and own_line.rank and played_as.by_points
        points = scoring.season_points(own_line.totals, event.seated) if own_line and counts else None
        return context | {"podium": _podium(rows), "season_points": points, "trophy": event.trophies.exists()}
    if event.over:
        return context | (_alone(event, rows[0].player) if context["field"] else {})
    return (
        context | _entrants(event, player) | _tables(event, player) | seating_plan.for_a_phone(event, player)
    )


def with_entrants(tables: QuerySet[EventTable]) -> QuerySet[EventTable]:
    seats = EventSeat.objects.select_related("entrant__player", "participant").order_by("place", "pk")
    return tables.select_related("match__room", "voided_by").prefetch_related(Prefetch("seats", seats))


def _entrants(event: Event, player: Player | None) -> dict[str, Any]:
    present = attendance.is_present(event)
    entered, played_as = event.entrants.filter(withdrawn=False), event.played_as
    playing, to_seat = event.state == Event.State.PLAYING, present & Q(sitting_out=False)
    due = entered if playing else entered.filter(played_as.due_to_play(played_as.next_game))
    if not (event.reminded or event.in_hall):
        # Until the start is near, players who hide their presence are not shown as here.
        hiding = Q(*(hooks.hiding_presence() for hooks in HOOKS), _connector=Q.OR)
        to_seat &= ~Q(player__in=Player.objects.filter(hiding))
    counts = due.aggregate(
        entered=Count("pk"),
        here=Count("pk", filter=to_seat),
        ready=Count("pk", filter=to_seat & Q(ready_for__gt=event.seated)),
    )
    faces = due.annotate(here=Case(When(to_seat, then=True), default=False)).select_related("player")
    return {
        "counts": counts,
        "faces": faces.order_by("-here", "pk")[:FACES],
        "more_faces": max(0, counts["entered"] - FACES),
        "entrant": entered.filter(player=player).first() if player else None,
        "deadline": event.runs_out_at(),
    }


def _tables(event: Event, player: Player | None) -> dict[str, Any]:
    if event.state != Event.State.PLAYING or event.in_hall:
        return {}
    in_play = event.tables.filter(game=event.seated, counted=False).exclude(match=None)
    own = (
        in_play.filter(match__room__seats__player=player).select_related("match__room").first()
        if player
        else None
    )
    return {"tables": with_entrants(in_play)[:TABLES], "tables_in_play": in_play.count(), "own_table": own}


def _alone(event: Event, player: Player) -> dict[str, Any]:
    """How each game went for the only person who has a result."""
    seats = EventSeat.objects.filter(table__event=event, entrant__player=player, table__counted=True)
    seats = seats.annotate(size=Count("table__match__participants")).order_by("table__game")
    return {"alone": player, "own_matches": seats.select_related("table__match", "participant")}


def _podium(rows: list[NamedLine]) -> list[tuple[int | None, list[NamedLine]]]:
    placed = [row for row in rows if row.line.rank and row.line.rank <= 3 and row.line.totals.points > 0]
    return [(rank, list(level)) for rank, level in groupby(placed, lambda row: row.line.rank)]
