"""The league night: a few games at mixed tables, and the last by the standings."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from games.league.events import seating
from games.league.formats.base import Format, Seating
from games.league.models import Entrant, Event, EventSeat
from games.league.points import standings

# From this many games, the last is seated by the standings.
GAMES_FOR_A_FINAL = 3


class LeagueNight(Format):
    key = "league"
    name = "League night"
    about = "Everyone plays every game, at mixed tables. The most points win."

    @property
    def next_by_standings(self) -> bool:
        return GAMES_FOR_A_FINAL <= self.event.games == self.next_game

    def arrange(self, entrants: Sequence[Entrant], game: int) -> Seating:
        event = self.event
        has_final = event.games >= GAMES_FOR_A_FINAL
        if has_final and game == event.games:
            by_score = not standings.with_places_alone([event])
            leaders_first = sorted(entrants, key=lambda entrant: entrant.totals.merit(by_score), reverse=True)
            return Seating(seating.in_order([entrant.pk for entrant in leaders_first], event.seats))
        tables = seating.mixed(
            [entrant.pk for entrant in entrants],
            event.seats,
            seated_before(event, game, "entrant"),
            Random(),
            more_to_mix=game < event.games - has_final,
        )
        return Seating(tables)

    def arrange_sheet(self, players: Sequence[int]) -> list[Seating]:
        event = self.event
        games = seated_before(event, self.next_game, "entrant__player")
        played = len(games)
        for game in range(self.next_game, event.games + 1):
            games.append(seating.mixed(players, event.seats, games, Random(), more_to_mix=game < event.games))
        return [Seating(tables) for tables in games[played:]]


def seated_before(event: Event, game: int, id_field: str) -> list[seating.Tables]:
    """The tables of each earlier game. `id_field` is the field of a seat that names who sat in it."""
    earlier: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    seats = EventSeat.objects.filter(table__event=event, table__game__lt=game)
    for number, table, sitter in seats.values_list("table__game", "table", id_field):
        earlier[number][table].append(sitter)
    return [list(tables.values()) for tables in earlier.values()]
