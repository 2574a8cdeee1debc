"""What a change to a table does to the rest of a knockout. These are stored, so they name nobody."""

from games.league.formats.knockout.rules import MOST_ABORTED
from games.league.models import Event, EventTable


def describe(event: Event, table: EventTable, *, void: bool) -> str:
    """`void` is whether the change leaves the table with no result."""
    if other := table.other_try():
        return f"These players’ result is at table {other.number}, so nothing else changes."
    if table.game < event.seated:
        stays = "The next game has been seated, and stays as it is: whoever went through stays through."
        if void:
            return f"{stays} This table is not played again, and those who went out at it lose their places."
        return f"{stays} Only the ranks of those who went out can change."
    limit = (
        f" After {MOST_ABORTED} aborted matches its players are out."
        if table.replays and table.match_id
        else ""
    )
    if event.tables.filter(game=table.game, replays=None).count() == 1:
        if not void:
            return "This is the final, so its result decides the champion and the trophy."
        if event.over or event.end_reason:
            return "There is no champion or trophy, unless an organiser has the final played again."
        return f"The final is played again.{limit}"
    if event.over or event.end_reason:
        return (
            "The knockout was stopped before its next game, so only the ranks change, unless it is played on."
        )
    if void:
        return f"This table is played again before the next game. The other tables’ results stand.{limit}"
    return "The next game has not been seated, so this table’s result decides who goes through."
