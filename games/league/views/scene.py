"""What the live part of an event's page shows. Every list is cut short, so a large field costs no more."""

import time
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any
from uuid import uuid4

from django.db.models import Count, Prefetch, QuerySet
from django.utils.functional import SimpleLazyObject

from accounts.models import Player
from games.league.corrections import history
from games.league.events import attendance, entries
from games.league.hall import seating_plan
from games.league.models import Adjustment, Correction, Entrant, Event, EventSeat, EventTable
from games.league.points import scoring, standings
from games.league.views.people import NamedLine, named
from games.league.views.roll import Roll
from games.live.messaging import topics

LINES = 14
TABLES = 4
VOIDS = 3
# In a club with this many members, pages share what is the same for all of them.
CROWD = 40
# Nothing signals who is here, and changes are published in batches, so it is shared for no longer than this.
SHARED_SECONDS = 2


def scene(event: Event, player: Player | None) -> dict[str, Any]:
    return scenes(event, [player])[0]


def scenes(event: Event, players: Sequence[Player | None]) -> list[dict[str, Any]]:
    """One for each of them, in the same few queries however many they are."""
    entered = list(event.entrants.filter(player__in=[player.pk for player in players if player]))
    shared, clashes = _shared(event, entered), entries.clashes(event, entered)
    by_player = {entrant.player_id: entrant for entrant in entered if not entrant.withdrawn}
    return [
        _for_one(event, player, by_player.get(pk), shared) | {"clashes": clashes.get(pk)}
        for player, pk in ((player, player.pk if player else 0) for player in players)
    ]


def _for_one(
    event: Event, player: Player | None, entrant: Entrant | None, shared: dict[str, Any]
) -> dict[str, Any]:
    played_as, own_line = shared["played_as"], shared["lines"].get(player and player.pk)
    leads = any(row.line is own_line for row in shared["leaders"])
    own_row = [NamedLine(player, own_line)] if player and own_line and not leads else []
    rows = [*shared["leaders"], *own_row]
    context: dict[str, Any] = shared | {
        "event": event,
        "club": event.club,
        "rows": rows,
        "own_row": own_row,
        "leader": player and leads and player.pk,
        "more_lines": len(shared["lines"]) > len(rows),
        "own_line": own_line,
    }
    if event.over and context["contested"]:
        counts = own_line and own_line.rank and played_as.by_points
        points = scoring.season_points(own_line.totals, event.seated) if own_line and counts else None
        return context | {"podium": _podium(rows), "season_points": points, "trophy": event.trophies.exists()}
    if event.over:
        return context | (_alone(event, rows[0].player) if context["field"] else {})
    at_a_table = player and player.pk in shared["at_tables"]
    own = {
        "entrant": entrant,
        "own_table": _table_of(event, player) if player and at_a_table else None,
    }
    return context | own | seating_plan.own_part(event, player, shared)


def _shared(event: Event, entered: Sequence[Entrant]) -> dict[str, Any]:
    if event.club.member_count < CROWD:
        return _for_everyone(event)
    published = topics.version(event.topic, event.club.names_topic)
    kept = _kept(event, (event.since, published, time.monotonic() // SHARED_SECONDS))
    # Changes are published in batches, but a player's own result cannot wait for the next.
    totals = {pk: line.totals for pk, line in kept["lines"].items()}
    behind = any(one.played and totals.get(one.player_id) != one.totals for one in entered)
    return _for_everyone(event) if behind and event.played_as.by_points else kept


@lru_cache(16)
def _kept(event: Event, version: object) -> dict[str, Any]:
    return _for_everyone(event)


def _for_everyone(event: Event) -> dict[str, Any]:
    played_as = event.played_as
    # Until the end, a format without points has nothing to rank by.
    lines = played_as.standings() if played_as.by_points or event.over else []
    voids = list(event.tables.void().prefetch_related("voided_by", "match")[: VOIDS + 1])
    amendments = SimpleLazyObject(lambda: history.latest(event))
    context = {
        # Templates cache what they draw from these under this key.
        "scene_id": uuid4(),
        "played_as": played_as,
        "lines": {line.player_id: line for line in lines},
        "leaders": named(lines[:LINES]),
        "field": standings.field(lines),
        "contested": standings.contested(lines),
        "voids": voids[:VOIDS],
        "more_voids": len(voids) > VOIDS,
        "amendments": amendments,
        "amended_voids": _voided_in(amendments) if voids else set(),
    }
    if event.over:
        return context
    clock = {"deadline": event.runs_out_at(), "return_by": attendance.waits_until(event)}
    return context | clock | {"roll": Roll(event)} | _tables(event) | seating_plan.for_everyone(event)


def _voided_in(amendments: Iterable[Correction | Adjustment]) -> set[int]:
    corrections = (one for one in amendments if isinstance(one, Correction))
    return {one.table_id for one in corrections if one.voids and not one.undone_at}


def with_entrants(tables: QuerySet[EventTable]) -> QuerySet[EventTable]:
    seats = EventSeat.objects.select_related("entrant__player", "participant").order_by("place", "pk")
    return tables.select_related("match__room", "voided_by").prefetch_related(Prefetch("seats", seats))


def _in_play(event: Event) -> QuerySet[EventTable]:
    if event.state != Event.State.PLAYING or event.in_hall:
        return event.tables.none()
    return event.tables.filter(game=event.seated, counted=False).exclude(match=None)


def _tables(event: Event) -> dict[str, Any]:
    in_play = _in_play(event)
    return {
        "tables": list(with_entrants(in_play)[:TABLES]),
        "tables_in_play": in_play.count(),
        "at_tables": set(in_play.values_list("seats__entrant__player", flat=True)),
    }


def _table_of(event: Event, player: Player) -> EventTable | None:
    return _in_play(event).filter(match__room__seats__player=player).select_related("match__room").first()


def _alone(event: Event, player: Player) -> dict[str, Any]:
    """How each game went for the only person who has a result."""
    seats = EventSeat.objects.filter(table__event=event, entrant__player=player, table__counted=True)
    seats = seats.annotate(size=Count("table__match__participants")).order_by("table__game")
    return {"alone": player, "own_matches": seats.select_related("table__match", "participant")}


def _podium(rows: list[NamedLine]) -> list[tuple[int | None, list[NamedLine]]]:
    placed = [row for row in rows if row.line.rank and row.line.rank <= 3 and row.line.totals.points > 0]
    return [(rank, list(level)) for rank, level in groupby(placed, lambda row: row.line.rank)]
