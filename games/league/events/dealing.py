"""Seating a game, and dealing its tables."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils import timezone

from accounts.models import Player
from games import rooms
from games.league.events import attendance, pausing, states, updates
from games.league.formats.base import Seating
from games.league.locking import changing
from games.league.models import Entrant, Event, EventSeat, EventTable
from games.league.sides import by_side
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
BOT_LEVEL = "hard"


def store_game(event: Event, arranged: Seating) -> None:
    """Store the tables of the game that `seated` now counts. Lock the club first."""
    first = event.tables.filter(game=event.seated).count() + 1
    tables = EventTable.objects.bulk_create(
        EventTable(event=event, game=event.seated, number=number, replays=replays, real_cards=event.in_hall)
        for number, replays in enumerate(arranged.replays or [None] * len(arranged.tables), first)
    )
    EventSeat.objects.bulk_create(
        EventSeat(table=table, entrant_id=entrant, side=arranged.sides.get(entrant))
        for table, entrants in zip(tables, arranged.tables, strict=True)
        for entrant in entrants
    )
    event.played_as.note_seating(arranged)


def deal_tables(event: Event) -> Iterator[None]:
    """Deal the game that is seated. It yields between one table's transaction and the next."""
    # Building these costs more than a deal, so it is done once, outside the lock.
    game, held_up = event.seated, attendance.waits_until(event) is not None
    present = attendance.present(event, game)
    while True:
        with changing(event.club, event):
            if event.seated != game or not _deal_next(event, present, held_up=held_up):
                return
        yield


def _deal_next(event: Event, present: QuerySet[Entrant], *, held_up: bool) -> bool:
    """Deal one table, if all who were seated at it are still there. True if there is more to do at once."""
    undealt = event.tables.undealt()
    if not (waiting := list(undealt[:2])) or pausing.holds(event):
        return False
    table = waiting[0]
    if held_up:
        if table.number == 1:
            _unseat(event)
        return False
    sitting = list(table.seats.select_related("entrant__player"))
    if not _lock_players(sitting):
        return False
    # Before the first deal, every table is checked, since the whole game can still be seated afresh.
    entrant_ids = [seat.entrant_id for seat in sitting]
    if table.number == 1:
        entrant_ids = list(EventSeat.objects.filter(table__in=undealt).values_list("entrant", flat=True))
    if sitting and present.filter(pk__in=entrant_ids).count() == len(set(entrant_ids)):
        _deal(event, table, sitting)
    elif table.number == 1:
        _unseat(event)
    elif event.played_as.free_seating:
        rest = list(present.filter(seats__table__in=undealt))
        undealt.delete()
        if rest:
            store_game(event, event.played_as.arrange(rest, table.game))
    else:
        # The other tables must stay as they are. With no result this one is void, and so is played again.
        undealt.filter(pk=table.pk).update(real_cards=True, counted=True)
    if (table.match_id and len(waiting) > 1) or undealt.exists():
        return True
    # Only after the last deal: the arrivals that follow would compete with it for SQLite's lock.
    updates.alert_entrants(event)
    if event.state == Event.State.PLAYING:
        # The players are leaving for their tables, so the event's page is shown a little later.
        event.shown_at, event.unshown = timezone.now(), True
        updates.store(event, show=False)
    return False


def _lock_players(sitting: list[EventSeat]) -> bool:
    """Their locks keep another event from dealing them in too. Waiting for one could deadlock with a ban."""
    people = Player.objects.filter(pk__in=[seat.entrant.player_id for seat in sitting])
    return len(people.select_for_update(skip_locked=True, no_key=True).values("pk")) == len(sitting)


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


def _deal(event: Event, table: EventTable, sitting: list[EventSeat]) -> None:
    seats = {seat.entrant.player_id: seat for seat in sitting}
    # Someone who is left alone once the other tables have been dealt plays a bot.
    size = max(len(seats), event.seats if event.bots else 2)
    setup = rooms.Setup(event.played_as.rules, size, event.timer, public=event.club.open)
    people = [seat.entrant.player for seat in seats.values()]
    sides = [[seat.entrant.player for seat in side] for side in by_side(seats.values())]
    room = rooms.deal_table(people, setup, EVENT, BOT_LEVEL, sides=sides if setup.rules.partners else ())
    assert room.match
    table.match = match = room.match
    table.save(update_fields=["match"])
    own = match.participants.filter(
        player__in=Entrant.objects.filter(pk=OuterRef(OuterRef("entrant"))).values("player")
    )
    table.seats.update(participant=Subquery(own.values("pk")))
