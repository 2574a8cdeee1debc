"""What the league asks of a format. The answers here suit any that adds up points over a set of games."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from django.db.models import Q

from games.engine import Rules
from games.league.events.seating import Tables
from games.league.models import Entrant, Event, EventTable
from games.league.points import scoring, standings
from games.league.points.standings import EventLine
from games.refusals import Refused


class Seating(NamedTuple):
    """A game's tables, as entrants' ids."""

    tables: Tables
    # 0 or 1 for each, where they play as partners.
    sides: Mapping[int, int] = {}
    # Those who are here, and get through the game without a seat.
    unseated: Sequence[int] = ()
    # Where void tables are played again, the number that each first had.
    replays: Sequence[int] = ()


class Format(ABC):
    """One event's format. Whatever writes is called with the club locked."""

    # Also its folder in templates/league. The `format_part` tag takes a missing part from live/.
    key: ClassVar[str]
    name: ClassVar[str]
    about: ClassVar[str]
    # Which of games, seats, bots, open_to and top its organiser chooses, and the values that it sets itself.
    asks: ClassVar[frozenset[str]] = frozenset({"games", "seats", "bots"})
    fixes: ClassVar[Mapping[str, Any]] = {}
    # Whether points decide it. Only then can they be adjusted, and count for a season.
    by_points: ClassVar[bool] = True
    # Whether an organiser may move players, and the next game be seated while a result is owed.
    free_seating: ClassVar[bool] = True
    # Why it can't be printed in advance or typed in afterwards, or "".
    why_not_paper: ClassVar[str] = ""
    # How many may sit a game out for points, in a hall.
    most_byes: ClassVar[int] = 0

    def __init__(self, event: Event) -> None:
        self.event = event

    @property
    def rules(self) -> Rules:
        """What its tables play."""
        return self.event.rules

    # Who may enter

    @property
    def why_closed(self) -> str:
        """Why nobody can enter an event that is not over, or ""."""
        return "" if self.games_to_come else "The last game has been seated, so entries are closed."

    def qualified(self, *, by_organiser: bool = False) -> set[int] | None:
        """The ids of the only players who may enter, or be entered. None if any member may."""
        return None

    # Who is seated

    @property
    def next_game(self) -> int:
        """The number of the game that the next tables belong to."""
        return self.event.seated + 1

    def due_to_play(self, game: int) -> Q:
        """A condition on entrants: those who are seated for this game if they are present."""
        return Q()

    @property
    def fewest(self) -> int:
        """How many people a game needs."""
        return 1 if self.event.bots and not self.event.in_hall else 2

    def enough(self, here: int, *, time_is_up: bool) -> bool:
        """Whether it can go on with this many of those who are due to play."""
        return here >= self.fewest

    @abstractmethod
    def arrange(self, entrants: Sequence[Entrant], game: int) -> Seating:
        """It writes nothing, and may be slow: the club is not locked."""

    def arrange_sheet(self, players: Sequence[int]) -> list[Seating]:
        """Every game still to come, for real cards, as players' ids."""
        raise Refused(self.why_not_paper)

    def note_seating(self, seating: Seating) -> None:  # noqa: B027
        """Its tables have just been stored, for the game that `seated` counts."""

    # What a result is worth

    def points(self, place: int, at_the_table: Sequence[int]) -> int:
        """`at_the_table` is every seat's place, in the order of play."""
        return scoring.table_points(place, at_the_table)

    def effect(self, table: EventTable, *, void: bool) -> str:
        """What changing this table's result, or leaving it with none, does to the games after it."""
        return ""

    # When it ends

    @property
    def likely_games(self) -> int:
        """For its length."""
        return self.event.games

    @property
    def games_to_come(self) -> bool:
        """Whether tables are still to be seated, in an event that is not over."""
        return self.event.seated < self.event.games

    @property
    def play_on(self) -> str:
        """The label of the button that reopens an event that ended unfinished, or "" if none can."""
        return ""

    # What its games are called

    def short_game_name(self, game: int) -> str:
        return f"Game {game}"

    def table_name(self, table: EventTable) -> str:
        return f"{self.short_game_name(table.game)}, table {table.number}"

    # How it ranks

    def standings(self) -> list[EventLine]:
        return standings.by_points([self.event])[self.event.pk]

    def result(self, line: EventLine) -> int | str:
        """What the standings show beside a name."""
        return line.totals.points

    def winners(self) -> set[int]:
        """Players' ids. Once it has finished, they have its trophy."""
        return standings.winners(self.standings())
