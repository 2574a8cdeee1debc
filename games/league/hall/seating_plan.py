"""Who sits where, as a phone and the television show it."""

from math import ceil, sqrt
from typing import Any

from django.db.models import Prefetch

from accounts.models import Player
from games.league.hall import night, tables
from games.league.models import Bye, Event, EventSeat, EventTable
from games.league.models.table import Tables
from games.league.points import byes
from games.league.sides import partner_name

# With more, the television lists names in order, which are quicker to find than tables are to read through.
TELEVISED_TABLES = 11
# Names in a column of that list, for each column that it has. static/league/hall/television.css agrees.
ROWS_PER_COLUMN = 4
# Fewer where a partner is named on a second line.
PAIRED_ROWS_PER_COLUMN = 3


def with_players(some: Tables) -> list[EventTable]:
    seats = EventSeat.objects.select_related("entrant__player").order_by("place", "pk")
    return list(some.prefetch_related(Prefetch("seats", seats)))


def for_a_phone(event: Event, player: Player | None) -> dict[str, Any]:
    plan = for_everyone(event)
    return plan | own_part(event, player, plan)


def for_everyone(event: Event) -> dict[str, Any]:
    return {
        "hall_tables": with_players(tables.current(event)) if event.in_hall else [],
        "byes": list(byes.in_game(event, event.seated)) if event.played_as.most_byes else [],
        "owing": list(night.awaited(event)) if event.seated else [],
    }


def own_part(event: Event, player: Player | None, plan: dict[str, Any]) -> dict[str, Any]:
    """`own_owing` may hold an earlier game's table, and outlasts a switch to online."""
    owing = []
    if player and plan["owing"]:
        owing = with_players(night.awaited(event).filter(seats__entrant__player=player).reverse())
    bye = next((bye for bye in plan["byes"] if bye.entrant.player == player), None)
    return {"own_bye": bye, "own_owing": owing}


def for_the_television(current: list[EventTable], sitting_out: list[Bye]) -> dict[str, Any]:
    if (cells := len(current) + bool(sitting_out)) <= TELEVISED_TABLES:
        # One cell is kept for the door's code.
        columns = ceil(sqrt(cells + 1))
        return {"columns": columns, "lines": ceil((cells + 1) / columns)}
    names = [
        (seat.entrant.player.name, table.number, partner_name(seat, table.seats.all()))
        for table in current
        for seat in table.seats.all()
    ]
    names += [(bye.entrant.player.name, 0, "") for bye in sitting_out]
    paired = any(partner for _, _, partner in names)
    columns = ceil(sqrt(len(names) / (PAIRED_ROWS_PER_COLUMN if paired else ROWS_PER_COLUMN)))
    names.sort(key=lambda line: line[0].casefold())
    return {"names": names, "columns": columns, "paired": paired}
