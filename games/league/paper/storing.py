"""Storing a typed night: all of it or none. Results that are in already stay as they are."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import date
from itertools import count
from typing import Any

from django.utils import timezone

from accounts.models import Player
from games.league.corrections import amending, sitters
from games.league.events import states, weekly
from games.league.locking import organising
from games.league.models import Bye, Club, Dispute, Entrant, Event, EventSeat, EventTable
from games.league.models.club import USUAL_START
from games.league.models.table import Tables
from games.league.paper import reading
from games.league.paper.naming import Names
from games.league.paper.reading import Fault, Faulty, TypedTable
from games.league.paper.sheet import NO_TABLE
from games.league.points import results, seasons
from games.league.sides import by_side
from games.refusals import Refused

# A table's game, and the players' ids on each of its sides.
Company = tuple[int, frozenset[frozenset[int | None]]]


def settled(event: Event) -> Tables:
    """The tables that only a correction can change."""
    tables = event.tables.exclude(match=None, entered_at=None, voided_by=None)
    return tables.select_related("match", "entered_by").prefetch_related("seats__entrant__player")


def why_not(event: Event) -> str:
    if event.club.of_the_site:
        return "The site’s cup is played online only."
    if event.played_as.why_not_paper:
        return event.played_as.why_not_paper
    if event.tables.filter(counted=False).exclude(match=None).exists():
        return "Matches are still in play. Type the rest in once they are over."
    return ""


def type_in(event: Event, by: Player, text: str, confirmed: Collection[str] = ()) -> None:
    """Store the night and end it. `confirmed` are the new names that may be listed. Idempotent."""
    typed, faults = reading.read(text, event.played_as)
    with organising(event.club, by, event):
        if reason := why_not(event):
            raise Refused(reason)
        names, kept = Names(event, by), list(settled(event))
        faults += names.check(typed)
        typed = _beside(kept, typed, names, faults)
        sitting_out = [table for table in typed if table.number == NO_TABLE]
        typed = [table for table in typed if table.number != NO_TABLE]
        if faults := faults or _check_games(kept, typed, sitting_out):
            raise Faulty(faults)
        names.list_new(confirmed)
        _replace_tables(event, by, kept, typed, names)
        _replace_byes(event, sitting_out, names)
        _finish(event)


def past_night(club: Club, name: str, day: date) -> Event | None:
    return club.events.filter(name=name, day=day).order_by("pk").first()


def add_past(
    club: Club, by: Player, name: str, day: date, text: str, confirmed: Collection[str] = (), **plan: Any
) -> Event:
    """A night is known by its name and day, so sending it twice adds it once."""
    with organising(club, by):
        starts_at = min(club.moment(day, USUAL_START), timezone.now())
        event = past_night(club, name, day) or club.events.create(
            name=name,
            options=club.options,
            timer=club.timer,
            starts_at=starts_at,
            deadline=starts_at,
            day=day,
            **plan,
        )
        type_in(event, by, text, confirmed)
        return event


def _company(table: EventTable) -> Company:
    sides = by_side(table.seats.all())
    return table.game, frozenset(frozenset(seat.entrant.player_id for seat in side) for side in sides)


def _typed_company(table: TypedTable, names: Names) -> Company:
    sides = by_side(table.rows)
    return table.game, frozenset(frozenset(names.player_id(row.name) for row in side) for side in sides)


def _beside(
    kept: Sequence[EventTable], typed: Sequence[TypedTable], names: Names, faults: list[Fault]
) -> list[TypedTable]:
    """The typed tables, less those that are in already. One that contradicts a result adds a fault."""
    sat = {(table.game, seat.entrant.player_id): table for table in kept for seat in table.seats.all()}
    rest = []
    for table in typed:
        players = [names.player_id(row.name) for row in table.rows]
        taken = [
            (row, other)
            for row, player in zip(table.rows, players, strict=True)
            if player and (other := sat.get((table.game, player)))
        ]
        if not taken:
            rest.append(table)
            continue
        row, other = taken[0]
        stored = {seat.entrant.player_id: seat.finish for seat in other.seats.all()}
        if _company(other) != _typed_company(table, names):
            words = f"“{row.name}” has a result in this game already, at table {other.number}."
            faults.append(table.fault(words, row))
        elif table.finishes and dict(zip(players, table.finishes, strict=True)) != stored:
            source = f", from {other.entered_by.name}" if other.entered_by else ""
            words = f"it has a different result already{source}. Remove it here, and correct it afterwards."
            faults.append(table.fault(words))
    return rest


def _check_games(
    kept: Sequence[EventTable], typed: Sequence[TypedTable], sitting_out: Sequence[TypedTable]
) -> list[Fault]:
    if not (kept or any(table.finishes for table in typed)):
        return [Fault("No table has a result yet. Type at least one.")]
    games = {table.game for table in kept} | {table.game for table in typed}
    last = max([*games, *(table.game for table in sitting_out)])
    empty = (game for game in range(1, last + 1) if game not in games)
    return [Fault(f"Game {game} has no tables. Add one, or remove the game.", game) for game in empty]


def _replace_tables(
    event: Event, by: Player, kept: Sequence[EventTable], typed: Sequence[TypedTable], names: Names
) -> None:
    """A table with the same sides keeps its row, so that a result still on somebody's phone finds it."""
    players = [[names.player_id(row.name) for row in table.rows] for table in typed]
    wanted = [_typed_company(table, names) for table in typed]
    unsettled = event.tables.filter(match=None, entered_at=None, voided_by=None)
    stored = {_company(table): table for table in unsettled.prefetch_related("seats__entrant")}
    staying = {company: stored[company] for company in wanted if company in stored}
    unsettled.exclude(pk__in=[table.pk for table in staying.values()]).delete()
    unsettled.update(real_cards=True)
    numbers = defaultdict(set)
    for other in (*kept, *staying.values()):
        numbers[other.game].add(other.number)
    entrants = _entrants(event, {player for ids in players for player in ids if player})
    rows = dict(staying)
    for table, company in zip(typed, wanted, strict=True):
        if company not in rows:
            number = next(number for number in count(table.number) if number not in numbers[table.game])
            numbers[table.game].add(number)
            rows[company] = EventTable(event=event, game=table.game, number=number, real_cards=True)
    EventTable.objects.bulk_create([row for row in rows.values() if row.pk is None])
    filled, blank = [], []
    for table, ids, company in zip(typed, players, wanted, strict=True):
        row = rows[company]
        sat = {seat.entrant_id: seat for seat in row.seats.all()} if company in staying else {}
        sitting = ((entrants[player], line.side) for player, line in zip(ids, table.rows, strict=True))
        seats = [sat.get(pk) or EventSeat(table_id=row.pk, entrant_id=pk, side=side) for pk, side in sitting]
        if table.finishes:
            filled.append(list(zip(seats, table.finishes, strict=True)))
        elif not sat:
            blank += seats
    EventSeat.objects.bulk_create(blank)
    results.write_all(event, filled, by)
    disputed = event.tables.filter(pk__in=[row.pk for row in staying.values()]).exclude(disputes=None)
    for row in disputed.exclude(entered_at=None):
        amending.close_disputes(row, sitters.current(row), Dispute.State.ACCEPTED, by)
    event.games = event.seated = max(numbers)


def _replace_byes(event: Event, sitting_out: Sequence[TypedTable], names: Names) -> None:
    """Those that stay keep their rows, which a hand-over may name."""
    typed = [(table.game, names.player_id(row.name)) for table in sitting_out for row in table.rows]
    entrants = _entrants(event, {player for _, player in typed if player})
    wanted = {(game, entrants[player]) for game, player in typed}
    stored = {(bye.game, bye.entrant_id): bye.pk for bye in Bye.objects.filter(entrant__event=event)}
    Bye.objects.filter(pk__in=[pk for key, pk in stored.items() if key not in wanted]).delete()
    Bye.objects.bulk_create(Bye(game=game, entrant_id=pk) for game, pk in sorted(wanted - stored.keys()))


def _entrants(event: Event, players: set[int]) -> dict[int | None, int]:
    """Enter whoever is not entered yet. Gives each player's entrant's id."""
    entered = set(event.entrants.values_list("player", flat=True))
    Entrant.objects.bulk_create(Entrant(event=event, player_id=pk) for pk in sorted(players - entered))
    return dict(event.entrants.values_list("player", "pk"))


def _finish(event: Event) -> None:
    if event.state != Event.State.FINISHED:
        weekly.count_attended(event)
    if event.state == Event.State.CANCELLED:
        event.notice_until = None
    event.in_hall |= not event.tables.exclude(match=None).exists()
    event.end_reason, event.paused_at = "", None
    event.revise()
    event.sheet_seats.all().delete()
    results.add_up(list(event.entrants.values_list("pk", flat=True)))
    seasons.open_for(event.club, event.day)
    states.end(event)
