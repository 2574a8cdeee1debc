"""An event's or a season's whole table, with ranks, names and points, and who partners whom just now."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils import dateformat

from games.league import sides
from games.league.formats.names import game_name
from games.league.models import Event, Season
from games.league.points import byes, standings
from games.league.views.people import named

MARKED_UP = re.compile(r"(?<![^\W_])([*_~`]).+\1")
LOOKALIKES = str.maketrans("*_~`", "∗＿∼ˋ")


class Row(NamedTuple):
    rank: int | None
    name: str
    result: int | str


class Table(NamedTuple):
    name: str
    club: str
    when: str
    rows: list[Row]
    line_ups: Sequence[str] = ()


def of_event(event: Event) -> Table:
    played_as = event.played_as
    rows = [
        Row(line.rank, player.name, played_as.result(line)) for player, line in named(played_as.standings())
    ]
    day = " · ".join(filter(None, [event.format_label, dateformat.format(event.day, "D j M Y")]))
    return Table(event.name, event.club.name, day if event.over else f"{day}, so far", rows, _line_ups(event))


def _line_ups(event: Event) -> list[str]:
    if event.state != Event.State.PLAYING or not event.played_as.rules.partners:
        return []
    tables = event.tables.filter(game=event.seated).prefetch_related("seats__entrant__player")
    lines = [f"Table {table.number}: {sides.line_up(table, plain)}" for table in tables]
    if out := [plain(bye.entrant.player.name) for bye in byes.in_game(event, event.seated)]:
        lines.append(f"Sitting out: {', '.join(out)}")
    return [game_name(event, event.seated), *lines]


def of_season(season: Season) -> Table:
    lines = standings.of_season(season).select_related("player").defer("results")
    rows = [Row(line.rank, line.player.name, line.points) for line in lines]
    return Table(
        season.name, season.club.name, "Final table" if season.finished else "The table so far", rows
    )


def as_text(table: Table, address: str) -> str:
    """No columns, which a chat's font would not line up, and no "1.", which WhatsApp reads as a list."""
    rows = (
        f"{ordinal(rank) if rank else 'Unranked'} {plain(name)}: {result}"
        for rank, name, result in table.rows
    )
    title = f"*{table.name.translate(LOOKALIKES)}*"
    parts = [title, f"{plain(table.club)} · {table.when}"], list(rows), table.line_ups, [address]
    return "\n\n".join("\n".join(part) for part in parts if part)


def plain(text: str) -> str:
    """WhatsApp has no escapes, so marks that it would read as bold or italics become lookalikes."""
    return MARKED_UP.sub(lambda found: found[0].translate(LOOKALIKES), text)
