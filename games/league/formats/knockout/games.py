"""Reading a knockout's games from its tables and its entrants.

Until the next game is seated, a table's result says who goes through. From then on `Entrant.reached` does,
so a later correction changes places and ranks, and never a game that has been seated.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from math import inf

from django.db.models import Count

from accounts.models import Player
from games.league.formats.knockout import rules
from games.league.formats.knockout.rules import Fate
from games.league.models import Entrant, Event, EventSeat, EventTable


@dataclass
class Line:
    """One player in one game."""

    entrant: Entrant
    fate: Fate = Fate.PLAYING
    place: int | None = None
    score: int | None = None
    # They beat someone with the same place by having the higher seed.
    on_seed: bool = False

    @property
    def player(self) -> Player:
        return self.entrant.player

    @property
    def seed(self) -> int | None:
        return self.entrant.seed

    @property
    def still_in(self) -> bool:
        return self.fate not in (Fate.OUT, Fate.ABSENT)

    def order(self) -> tuple[float, ...]:
        return self.fate == Fate.ABSENT, self.place or inf, self.seed or inf, self.entrant.pk


class State(StrEnum):
    PLAYING = "playing"
    DONE = "done"
    AGAIN = "again"  # it has no result, and is to be played again
    WALKOVER = "walkover"  # at most one player came to play it again
    VOID = "void"  # it has no result, and the knockout went on or ended without one


@dataclass
class Heat:
    """One table of the bracket, however often it was played."""

    number: int
    # The try that stands, or else the latest.
    table: EventTable
    voids: list[EventTable]
    lines: list[Line]
    state: State
    going: int
    # Those whom it would send on if the next game were seated now; while it is undecided, all who are in.
    ahead: list[Line] = field(default_factory=list)

    @property
    def changed(self) -> bool:
        """Its result no longer agrees with who went through."""
        return self.ahead != [line for line in self.lines if line.still_in]


@dataclass
class Game:
    number: int
    name: str
    tables: list[Heat]
    # These two had no seat in it.
    absent: list[Line]
    unopposed: list[Line]

    @property
    def final(self) -> bool:
        return len(self.tables) <= 1

    @property
    def lines(self) -> list[Line]:
        return [*self.unopposed, *(line for heat in self.tables for line in heat.lines), *self.absent]

    @property
    def ahead(self) -> list[Line]:
        """In the order of their seeds."""
        lines = (line for heat in self.tables for line in heat.ahead)
        return sorted(lines, key=lambda line: (line.seed or inf, line.entrant.pk))

    @property
    def to_replay(self) -> list[Heat]:
        return [heat for heat in self.tables if heat.state == State.AGAIN]

    @property
    def champion(self) -> Line | None:
        return next((line for line in self.lines if line.fate == Fate.CHAMPION), None)


def read(event: Event, numbers: range, *, to_draw: bool = False) -> list[Game]:
    """Games that have been seated. `to_draw` loads their players and rooms too."""
    if not numbers:
        return []
    tables = event.tables.filter(game__in=numbers).select_related("match__room" if to_draw else "match")
    tables = tables.annotate(dealt_in=Count("match__participants")).order_by("game", "number")
    people = event.entrants.select_related("player") if to_draw else event.entrants.all()
    seats = EventSeat.objects.filter(table__event=event, table__game__in=numbers)
    # Outside the club's lock a merge or a new seating can come between the queries, so any may lack a row.
    rows = list(seats.values_list("table", "entrant", "place", "score"))
    entrants, sat = people.in_bulk(), defaultdict(list)
    for table_id, entrant_id, place, score in rows:
        if entrant_id in entrants:
            sat[table_id].append(Line(entrants[entrant_id], place=place, score=score))
    tries: dict[int, dict[int, list[EventTable]]] = defaultdict(lambda: defaultdict(list))
    for table in tables:
        tries[table.game][table.replays or table.number].append(table)
    return [_game(event, number, tries[number], sat, list(entrants.values())) for number in numbers]


def _game(
    event: Event,
    number: int,
    tries: dict[int, list[EventTable]],
    sat: dict[int, list[Line]],
    entrants: Sequence[Entrant],
) -> Game:
    heats = [_heat(event, first, tables, sat, final=len(tries) == 1) for first, tables in tries.items()]
    seated = {line.entrant.pk for heat in heats for line in heat.lines}
    rest = [Line(one) for one in entrants if one.reached == number and one.pk not in seated]
    for line in rest:
        line.fate = Fate.ABSENT if heats or line.entrant.absent else Fate.CHAMPION
    rest.sort(key=Line.order)
    absent, unopposed = ([line for line in rest if line.still_in == came] for came in (False, True))
    return Game(number, rules.game_name(number, len(seated), event.seats), heats, absent, unopposed)


def _heat(
    event: Event, number: int, tries: list[EventTable], sat: dict[int, list[Line]], *, final: bool
) -> Heat:
    table = next((one for one in reversed(tries) if not one.void), tries[-1])
    state, followed = _state(event, table), table.game < event.seated
    lines = {line.entrant.pk: Line(line.entrant, Fate.ABSENT) for one in tries for line in sat[one.pk]}
    for line in sat[table.pk]:
        entrant = line.entrant
        if state == State.DONE:
            lines[entrant.pk] = line
        elif not (entrant.absent and entrant.reached == table.game):
            lines[entrant.pk] = Line(entrant)
    in_order = sorted(lines.values(), key=Line.order)
    came = [line for line in in_order if line.fate != Fate.ABSENT]
    if state in (State.AGAIN, State.VOID) and len(came) <= 1:
        state = State.WALKOVER
    # A hand-over can drop a seat that was dealt in.
    size = table.dealt_in if state == State.DONE and table.match else len(came)  # type: ignore[attr-defined]
    going = 1 if final else rules.going_through(size)
    heat = Heat(number, table, [one for one in tries if one != table], in_order, state, going, came)
    if state in (State.DONE, State.WALKOVER):
        # Someone's other name has no rank, and so wins nothing.
        heat.ahead = [line for line in came if not (final and line.entrant.unranked)][:going]
        beaten = {line.place for line in came if line not in heat.ahead}
        for line in came:
            line.fate = Fate.OUT if line not in heat.ahead else Fate.CHAMPION if final else Fate.THROUGH
            line.on_seed = line.still_in and line.place in beaten
    if followed:
        for line in in_order:
            if line.entrant.reached > table.game:
                line.fate = Fate.THROUGH
            elif line in came:
                line.fate, line.on_seed = Fate.OUT, False
        if state == State.VOID:
            heat.ahead = [line for line in in_order if line.still_in]
    return heat


def _state(event: Event, table: EventTable) -> State:
    if table.counted and not table.void:
        return State.DONE
    if event.over or table.game < event.seated:
        return State.VOID
    # The event no longer waits for a match that could not be finished, or that a move to a hall cut off.
    awaited = event.in_hall if table.real_cards else event.state == Event.State.PLAYING and not event.in_hall
    return State.PLAYING if awaited and not table.void else State.AGAIN
