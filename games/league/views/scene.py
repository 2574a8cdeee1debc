"""What the live part of an event's page shows. Every list is cut short, so a large field costs no more."""

import time
from functools import lru_cache
from itertools import groupby
from typing import Any

from django.db.models import Case, Count, Prefetch, Q, QuerySet, When

from accounts.models import Player
from games.league.events import attendance
from games.league.hall import seating_plan
from games.league.models import Event, EventSeat, EventTable
from games.league.points import scoring, standings
from games.league.views.people import NamedLine, named
from games.live.messaging import topics
from games.players.hooks import HOOKS

LINES = 14
FACES = 14
TABLES = 4
VOIDS = 3
# In a club with this many members, pages share what is the same for all of them.
CROWD = 40
# Nothing signals who is here, so it is shared for no longer than this.
SHARED_SECONDS = 2


def scene(event: Event, player: Player | None) -> dict[str, Any]:
    shared = _kept(event, _version(event)) if event.club.member_count >= CROWD else _for_everyone(event)
    played_as, lines, rows = event.played_as, shared["lines"], shared["leaders"]
    own_line = next((line for line in lines if player and line.player_id == player.pk), None)
    if player and own_line and own_line not in lines[:LINES]:
        rows = [*rows, NamedLine(player, own_line)]
    context: dict[str, Any] = shared | {
        "event": event,
        "played_as": played_as,
        "club": event.club,
        "rows": rows,
        "more_lines": len(lines) > len(rows),
        "own_line": own_line,
    }
    if event.over and context["contested"]:
        counts = own_line and own_line.rank and played_as.by_points
        points = scoring.season_points(own_line.totals, event.seated) if own_line and counts else None
        return context | {"podium": _podium(rows), "season_points": points, "trophy": event.trophies.exists()}
    if event.over:
        return context | (_alone(event, rows[0].player) if context["field"] else {})
    return context | _own(event, player) | seating_plan.for_a_phone(event, player)


def _version(event: Event) -> object:
    """A change makes the event due at once, or is published at once."""
    published = topics.version(event.topic, event.club.names_topic)
    return event.due_at, event.since, published, time.monotonic() // SHARED_SECONDS


@lru_cache(16)
def _kept(event: Event, version: object) -> dict[str, Any]:
    return _for_everyone(event)


def _for_everyone(event: Event) -> dict[str, Any]:
    played_as = event.played_as
    # Until the end, a format without points has nothing to rank by.
    lines = played_as.standings() if played_as.by_points or event.over else []
    voids = list(event.tables.void().select_related("voided_by", "match")[: VOIDS + 1])
    context = {
        "lines": lines,
        "leaders": named(lines[:LINES]),
        "field": standings.field(lines),
        "contested": standings.contested(lines),
        "voids": voids[:VOIDS],
        "more_voids": len(voids) > VOIDS,
    }
    return context if event.over else context | _entrants(event) | _tables(event)


def with_entrants(tables: QuerySet[EventTable]) -> QuerySet[EventTable]:
    seats = EventSeat.objects.select_related("entrant__player", "participant").order_by("place", "pk")
    return tables.select_related("match__room", "voided_by").prefetch_related(Prefetch("seats", seats))


def _entrants(event: Event) -> dict[str, Any]:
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
        "faces": list(faces.order_by("-here", "pk")[:FACES]),
        "more_faces": max(0, counts["entered"] - FACES),
        "deadline": event.runs_out_at(),
    }


def _in_play(event: Event) -> QuerySet[EventTable]:
    if event.state != Event.State.PLAYING or event.in_hall:
        return event.tables.none()
    return event.tables.filter(game=event.seated, counted=False).exclude(match=None)


def _tables(event: Event) -> dict[str, Any]:
    in_play = _in_play(event)
    return {"tables": list(with_entrants(in_play)[:TABLES]), "tables_in_play": in_play.count()}


def _own(event: Event, player: Player | None) -> dict[str, Any]:
    if player is None:
        return {"entrant": None, "own_table": None}
    tables = _in_play(event).filter(match__room__seats__player=player).select_related("match__room")
    entrant = event.entrants.filter(player=player, withdrawn=False).first()
    return {"entrant": entrant, "own_table": tables.first()}


def _alone(event: Event, player: Player) -> dict[str, Any]:
    """How each game went for the only person who has a result."""
    seats = EventSeat.objects.filter(table__event=event, entrant__player=player, table__counted=True)
    seats = seats.annotate(size=Count("table__match__participants")).order_by("table__game")
    return {"alone": player, "own_matches": seats.select_related("table__match", "participant")}


def _podium(rows: list[NamedLine]) -> list[tuple[int | None, list[NamedLine]]]:
    placed = [row for row in rows if row.line.rank and row.line.rank <= 3 and row.line.totals.points > 0]
    return [(rank, list(level)) for rank, level in groupby(placed, lambda row: row.line.rank)]
