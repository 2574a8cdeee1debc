"""What a change to a table does to the games after it. Each is "" in a format where games stand alone."""

from copy import copy

from games.league.models import Correction, EventTable
from games.refusals import Refused


def of_result(table: EventTable) -> str:
    return table.event.played_as.effect(table, void=False)


def of_void(table: EventTable) -> str:
    return table.event.played_as.effect(table, void=True)


def of_restoring(table: EventTable) -> str:
    restored = copy(table)
    restored.voided_by = None
    return table.event.played_as.effect(table, void=restored.void)


def of_undoing(correction: Correction) -> str:
    table = correction.table
    if correction.voids:
        return of_restoring(table)
    # A match that was stopped has no places to go back to.
    no_result = not any(place for place, *_ in correction.before.values())
    return table.event.played_as.effect(table, void=table.void or no_result)


def check(effect: str, warned: str | None) -> str:
    """`warned` is the effect that the organiser's page gave, if there was a page. Lock the club first."""
    if warned is not None and warned != effect:
        raise Refused(f"The event moved on after you opened the page, so nothing was done. {effect}")
    return effect


def check_only_try(table: EventTable) -> None:
    """A table that was played twice can have only one result."""
    if other := table.other_try():
        raise Refused(f"These players’ game counts at table {other.number}. Void that one first.")
