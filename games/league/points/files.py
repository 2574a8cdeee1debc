"""An event's and a season's spreadsheets."""

from collections.abc import Iterator
from heapq import merge
from operator import itemgetter
from typing import TypeAlias

from accounts.models import Player
from games.league.models import Event, EventSeat, Season
from games.league.points import byes, standings
from games.standings.spreadsheet import text

CsvRows: TypeAlias = Iterator[tuple[object, ...]]

GAME_COLUMNS = ("game", "table", "match", "player", "place", "score", "points")
STANDING_COLUMNS = ("rank", "player", "points", "wins", "played", "score")
SEASON_COLUMNS = ("rank", "player", "points", "won", "played", "carried", "adjusted")


def game_rows(event: Event) -> CsvRows:
    """After each game's seats come those who sat it out, with no table."""
    sat_out = byes.worth("game", "entrant__player", entrant__event=event)
    players = Player.objects.in_bulk([player_id for _, player_id, _ in sat_out])
    rows = [(game, None, None, text(players[pk].name), None, None, points) for game, pk, points in sat_out]
    return merge(_seat_rows(event), rows, key=itemgetter(0))


def _seat_rows(event: Event) -> CsvRows:
    """A table in play has no result yet, and one that is void gives 0 points and nothing else."""
    seats = EventSeat.objects.filter(table__event=event).select_related("table__match", "entrant__player")
    for seat in seats.order_by("table__game", "table__number", "place", "participant__seat", "pk"):
        table = seat.table
        if table.match or table.real_cards:
            result = (None, None, 0) if table.void else (seat.place, seat.score, seat.points)
            slug = table.match and table.match.slug
            yield table.game, table.number, slug, text(seat.entrant.player.name), *result


def standing_rows(event: Event) -> CsvRows:
    lines = standings.of_event(event)
    players = Player.objects.in_bulk([line.player_id for line in lines])
    for rank, player_id, totals in lines:
        yield rank, text(players[player_id].name), totals.points, totals.wins, totals.played, totals.score


def season_rows(season: Season) -> CsvRows:
    lines = standings.of_season(season)
    players = Player.objects.in_bulk([line.player_id for line in lines])
    for line in lines:
        yield line.rank, text(players[line.player_id].name), *line.totals, line.carried, line.adjusted
