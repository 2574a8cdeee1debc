"""Seating a game: who is present, at which tables, and dealing those tables."""

import time
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta
from random import Random

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from games import rooms
from games.league import seating, updates
from games.league.locking import changing
from games.league.models import Entrant, Event, EventSeat, EventTable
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
PRESENT_FOR = timedelta(minutes=5)
# From this many games, the last is seated by the standings.
GAMES_FOR_A_FINAL = 3
BOT_LEVEL = "hard"
# Seconds. SQLite has no queue for its lock, so moves get it only if it is left free for a moment.
BETWEEN_DEALS = 0.003


def is_present(event: Event) -> Q:
    """A condition on its entrants. A phone may have slept since its owner finished the last game."""
    stayed = EventSeat.objects.filter(entrant=OuterRef("pk"), table__game=event.seated, stayed=True)
    return Q(Exists(stayed)) | Q(player__seen_at__gte=timezone.now() - PRESENT_FOR)


def to_seat(event: Event) -> QuerySet[Entrant]:
    playing = event.entrants.filter(withdrawn=False, sitting_out=False, player__is_active=True)
    return playing.filter(is_present(event)).order_by("pk")


def arrange(event: Event, entrants: list[Entrant]) -> seating.Tables:
    """The next game's tables, as entrants' ids."""
    game, has_final = event.seated + 1, event.games >= GAMES_FOR_A_FINAL
    if has_final and game == event.games:
        leaders_first = sorted(entrants, key=lambda entrant: entrant.totals.merit, reverse=True)
        return seating.in_order([entrant.pk for entrant in leaders_first], event.seats)
    earlier: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    seats = EventSeat.objects.filter(table__event=event)
    for number, table, entrant in seats.values_list("table__game", "table", "entrant"):
        earlier[number][table].append(entrant)
    return seating.mixed(
        [entrant.pk for entrant in entrants],
        event.seats,
        [list(tables.values()) for tables in earlier.values()],
        Random(),
        more_to_mix=game < event.games - has_final,
    )


def store_game(event: Event, arranged: seating.Tables) -> None:
    """Store the tables of the game that `seated` now counts. Lock the club first."""
    tables = EventTable.objects.bulk_create(
        EventTable(event=event, game=event.seated, number=number) for number in range(1, len(arranged) + 1)
    )
    EventSeat.objects.bulk_create(
        EventSeat(table=table, entrant_id=entrant)
        for table, entrants in zip(tables, arranged, strict=True)
        for entrant in entrants
    )


def deal_tables(event: Event) -> None:
    """Each in a transaction of its own, so that a large field holds up no other table on the site."""
    undealt = list(event.tables.filter(match=None))
    for table in undealt:
        time.sleep(BETWEEN_DEALS)
        with changing(event.club, table):
            if table.match_id is None:
                _deal(event, table)
            if table is undealt[-1]:
                # Only now, or the rush of pages would slow every later deal while it holds SQLite's lock.
                updates.alert_entrants(event)


def leave_tables(player: Player, events: Iterable[Event]) -> None:
    """Hand any seat that they have in these events to a bot. Do not hold the club's lock."""
    in_play = EventTable.objects.filter(event__in=events, counted=False).values("match")
    for seat in Seat.objects.filter(player=player, room__match__in=in_play).select_related("room"):
        # They may have left since the query.
        with suppress(Refused):
            rooms.expel(seat.room, seat.pk)


def _deal(event: Event, table: EventTable) -> None:
    seats = {seat.entrant.player_id: seat for seat in table.seats.select_related("entrant__player")}
    size = max(len(seats), event.seats if event.bots else 0)
    setup = rooms.Setup(event.rules, size, event.timer, public=event.club.open)
    room = rooms.deal_table([seat.entrant.player for seat in seats.values()], setup, EVENT, BOT_LEVEL)
    table.match = match = room.matches.get()
    table.save(update_fields=["match"])
    for participant in match.participants.all():
        if participant.player_id:
            EventSeat.objects.filter(pk=seats[participant.player_id].pk).update(participant=participant)
