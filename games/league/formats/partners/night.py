"""The partners' night: two against two, with a new partner each game."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from games.engine import Rules
from games.engine.sides import PARTNERS_SEATS
from games.league.formats.base import Format, Seating
from games.league.formats.partners import seating
from games.league.formats.partners.seating import Game
from games.league.models import Bye, Entrant, EventSeat
from games.league.models.event import GAMES
from games.league.points.scoring import MOST_POINTS
from games.refusals import Refused


class PartnersNight(Format):
    key = "partners"
    name = "Partners’ night"
    about = "Two against two, with a new partner each game. Each player’s points are their own."
    asks = frozenset({"games"})
    fixes = {"seats": PARTNERS_SEATS, "bots": True}
    most_byes = PARTNERS_SEATS - 1

    @property
    def rules(self) -> Rules:
        return replace(self.event.rules, partners=True)

    @property
    def fewest(self) -> int:
        return PARTNERS_SEATS if self.event.in_hall else 1

    def arrange(self, entrants: Sequence[Entrant], game: int) -> Seating:
        people, earlier = [entrant.pk for entrant in entrants], self._played_before(game, "entrant")
        return _seating(self._next(people, earlier, game, bots=not self.event.in_hall))

    def arrange_sheet(self, players: Sequence[int]) -> list[Seating]:
        if len(players) < PARTNERS_SEATS:
            raise Refused(f"Partners need at least {PARTNERS_SEATS} players, and you ticked {len(players)}.")
        games = self._played_before(self.next_game, "entrant__player")
        played = len(games)
        for game in range(self.next_game, self.event.games + 1):
            games.append(self._next(players, games, game, bots=False))
        return [_seating(game) for game in games[played:]]

    def note_seating(self, seating: Seating) -> None:
        game = self.event.seated
        Bye.objects.filter(entrant__event=self.event, game=game).delete()
        Bye.objects.bulk_create(Bye(entrant_id=entrant, game=game) for entrant in seating.unseated)

    def points(self, place: int, at_the_table: Sequence[int]) -> int:
        if place != 1:
            return 0
        # Places are not simply counted: a leaver is last, and their partner may still have won or tied.
        tied = 1 in at_the_table[::2] and 1 in at_the_table[1::2]
        return MOST_POINTS // 2 if tied else MOST_POINTS

    def _next(self, people: Sequence[int], earlier: Sequence[Game], game: int, *, bots: bool) -> Game:
        games, most_games = self.event.games - game + 1, GAMES[-1] - game + 1
        return seating.arrange(people, earlier, Random(), bots=bots, games=games, most_games=most_games)

    def _played_before(self, game: int, id_field: str) -> list[Game]:
        """`id_field` is the field of a seat, and of a bye, that names whose it is."""
        tables: dict[tuple[int, int], tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        seats = EventSeat.objects.filter(table__event=self.event, table__game__lt=game)
        for number, table, side, sitter in seats.values_list("table__game", "table", "side", id_field):
            tables[number, table][side or 0].append(sitter)
        games = [Game([], []) for _ in range(1, game)]
        for (number, _), (one, other) in tables.items():
            games[number - 1].tables.append((tuple(one), tuple(other)))
        byes = Bye.objects.filter(entrant__event=self.event, game__lt=game)
        for number, sitter in byes.values_list("game", id_field):
            games[number - 1].left_over.append(sitter)
        return games


def _seating(game: Game) -> Seating:
    sides = {one: number for table in game.tables for number, side in enumerate(table) for one in side}
    return Seating([[*one, *other] for one, other in game.tables], sides, game.left_over)
