"""Seating a game, and dealing its tables."""

import time
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from random import Random

from accounts.models import Player
from games import rooms
from games.league.events import attendance, pausing, seating, states, updates
from games.league.locking import changing
from games.league.models import Entrant, Event, EventSeat, EventTable
from games.league.points import standings
from games.models import Seat
from games.models.source import Policy, register
from games.refusals import Refused

EVENT = register(
    Policy(
        "event",
        joinable=False,
        rematch=False,
        hints=False,
        makes_way=False,
        banner_template="league/table/page.html",
        after_template="league/table/after.html",
        leaving_template="league/table/leaving.html",
        match_template="league/table/match.html",
    )
)
# From this many games, the last is seated by the standings.
GAMES_FOR_A_FINAL = 3
BOT_LEVEL = "hard"
# Seconds. SQLite has no queue for its lock, so moves get it only if it is left free for a moment.
BETWEEN_DEALS = 0.003


def fewest(event: Event) -> int:
    """How many people a game needs."""
    return 1 if event.bots else 2


def arrange(event: Event, entrants: list[Entrant], game: int) -> seating.Tables:
    """A game's tables, as entrants' ids."""
    has_final = event.games >= GAMES_FOR_A_FINAL
    if has_final and game == event.games:
        by_score = not standings.with_places_alone([event])
        leaders_first = sorted(entrants, key=lambda entrant: entrant.totals.merit(by_score), reverse=True)
        return seating.in_order([entrant.pk for entrant in leaders_first], event.seats)
    return seating.mixed(
        [entrant.pk for entrant in entrants],
        event.seats,
        seated_before(event, game, "entrant"),
        Random(),
        more_to_mix=game < event.games - has_final,
    )


def seated_before(event: Event, game: int, id_field: str) -> list[seating.Tables]:
    """The tables of each earlier game. `id_field` is the field of a seat that names who sat in it."""
    earlier: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    seats = EventSeat.objects.filter(table__event=event, table__game__lt=game)
    for number, table, sitter in seats.values_list("table__game", "table", id_field):
        earlier[number][table].append(sitter)
    return [list(tables.values()) for tables in earlier.values()]


def store_game(event: Event, arranged: seating.Tables) -> None:
    """Store the tables of the game that `seated` now counts. Lock the club first."""
    first = event.tables.filter(game=event.seated).count() + 1
    tables = EventTable.objects.bulk_create(
        EventTable(event=event, game=event.seated, number=first + index, real_cards=event.in_hall)
        for index in range(len(arranged))
    )
    EventSeat.objects.bulk_create(
        EventSeat(table=table, entrant_id=entrant)
        for table, entrants in zip(tables, arranged, strict=True)
        for entrant in entrants
    )


def deal_tables(event: Event) -> None:
    """Each in a transaction of its own, so that a large field holds up no other table on the site."""
    more = True
    while more:
        time.sleep(BETWEEN_DEALS)
        with changing(event.club, event):
            more = _deal_next(event)


def _deal_next(event: Event) -> bool:
    """Deal one table, if all who were seated at it are still there. True if there is more to do at once."""
    undealt = event.tables.undealt()
    if (table := undealt.first()) is None or pausing.holds(event):
        return False
    if attendance.waits_until(event):
        if table.number == 1:
            _unseat(event)
        return False
    people = Player.objects.filter(pk__in=list(table.seats.values_list("entrant__player", flat=True)))
    # Their locks keep another event from dealing them in too. Waiting for one could deadlock with a ban.
    if len(people.select_for_update(skip_locked=True, no_key=True)) < people.count():
        return False
    # Before the first deal, every table is checked, since the whole game can still be seated afresh.
    seats = EventSeat.objects.filter(table__in=undealt if table.number == 1 else [table])
    if people and not seats.exclude(entrant__in=attendance.to_seat(event, table.game)).exists():
        _deal(event, table)
    elif table.number == 1:
        _unseat(event)
    else:
        rest = list(attendance.to_seat(event, table.game).filter(seats__table__in=undealt))
        undealt.delete()
        store_game(event, arrange(event, rest, table.game) if rest else [])
    if undealt.exists():
        return True
    # Only after the last deal: the page loads that follow would compete with it for SQLite's lock.
    updates.alert_entrants(event)
    return False


def _unseat(event: Event) -> None:
    """Take back a game of which no table has been dealt. The sweep seats it afresh."""
    event.tables.filter(game=event.seated).delete()
    event.seated -= 1
    # A running event has one only if it was stopped.
    if event.end_reason:
        states.end(event)
    else:
        states.enter_state(event, Event.State.WAITING, states.WAIT)


def leave_tables(player: Player, events: Iterable[Event]) -> None:
    """Hand any seat that they have in these events to a bot. Do not hold the club's lock."""
    in_play = EventTable.objects.filter(event__in=events, counted=False).values("match")
    for seat in Seat.objects.filter(player=player, room__match__in=in_play).select_related("room"):
        # They may have left since the query.
        with suppress(Refused):
            rooms.expel(seat.room, seat.pk)


def _deal(event: Event, table: EventTable) -> None:
    seats = {seat.entrant.player_id: seat for seat in table.seats.select_related("entrant__player")}
    # Someone who is left alone once the other tables have been dealt plays a bot.
    size = max(len(seats), event.seats if event.bots else 2)
    setup = rooms.Setup(event.rules, size, event.timer, public=event.club.open)
    room = rooms.deal_table([seat.entrant.player for seat in seats.values()], setup, EVENT, BOT_LEVEL)
    table.match = match = room.matches.get()
    table.save(update_fields=["match"])
    for participant in match.participants.all():
        if participant.player_id:
            EventSeat.objects.filter(pk=seats[participant.player_id].pk).update(participant=participant)
