"""Writing and deleting an import's many rows out of sight, in transactions too short to hold up a table."""

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date, timedelta
from typing import TypeVar

from django.db import connection, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.guests import new_listed
from accounts.models import Player
from games.league.imports.names import Names
from games.league.imports.reading.nights import Night
from games.league.models import Club, Entrant, Event, EventSeat, EventTable, Import, Member, Upload
from games.league.points import scoring
from games.league.points.scoring import GameResult
from games.players.hooks import HOOKS

Item = TypeVar("Item")
State = Import.State

BATCH = 100
# Storing the largest file takes seconds, so an import that is older than this has lost its process.
ABANDONED_AFTER = timedelta(minutes=15)
PREVIEW_KEPT = timedelta(hours=2)


def add_players(record: Import, names: Names) -> dict[str, int]:
    """Make a player, not yet a member, for each new name. Returns the id that each name's key means."""
    made: dict[str, int] = {}
    for batch in _batches(names.new()):
        guests = [new_listed(name.text) for name in batch]
        with _briefly():
            Player.objects.bulk_create(guests)
            record.listed += [guest.pk for guest in guests]
            record.save(update_fields=["listed"])
        made |= {name.key: guest.pk for name, guest in zip(batch, guests, strict=True)}
    meant = {key: name.meant for key, name in names.read.items()}
    return {key: name.member.player_id if name.member else made[name.key] for key, name in meant.items()}


def hidden_event(club: Club, day: date) -> Event:
    """Cancelled, so that nothing which reaches it through an entrant counts it or waits for it."""
    now = timezone.now()
    return Event.with_hidden.create(
        club=club,
        hidden=True,
        state=Event.State.CANCELLED,
        name="Replaced results",
        options=club.options,
        in_hall=True,
        day=day,
        starts_at=club.moment(day),
        deadline=now,
    )


def add_night(record: Import, night: Night, day: date, players: dict[str, int], by: Player | None) -> Event:
    with transaction.atomic():
        record.spare = spare = hidden_event(record.club, day)
        spare.seated = night.games
        spare.save(update_fields=["seated"])
        record.save(update_fields=["spare"])
    entrants = _entrants(spare, night, players)
    for some in _batches(list(entrants.values())):
        with _briefly():
            Entrant.objects.bulk_create(some)
    for batch in _batches(night.tables):
        tables, seats = [], []
        for read in batch:
            table = EventTable(event=spare, game=read.game, number=read.number, real_cards=True, counted=True)
            if not read.void:
                table.entered_by, table.entered_at = by, record.at
            tables.append(table)
            for seat in read.seats:
                place, score = seat.finish or (None, None)
                entrant = entrants[players[seat.key]]
                seats.append(
                    EventSeat(table=table, entrant=entrant, place=place, score=score, points=seat.points)
                )
        with _briefly():
            EventTable.objects.bulk_create(tables)
            EventSeat.objects.bulk_create(seats)
    return spare


def clear(record: Import) -> None:
    """Delete what a discarded import left out of sight. Idempotent."""
    if record.spare_id:
        _delete(EventTable.objects.filter(event=record.spare_id))
        _delete(Entrant.objects.filter(event=record.spare_id))
        Event.with_hidden.filter(pk=record.spare_id).delete()
    member = Exists(Member.objects.filter(player=OuterRef("pk")))
    unused = Player.objects.filter(~member, *(~hooks.guests_to_keep() for hooks in HOOKS), deleted_at=None)
    for batch in _batches(record.listed):
        _delete(unused.filter(pk__in=batch))
    Import.objects.filter(pk=record.pk).update(state=State.CLEARED)


def clear_leftovers() -> None:
    """Delete old previews, and finish clearing up after a process that was killed."""
    now = timezone.now()
    for pk in Upload.objects.filter(at__lt=now - PREVIEW_KEPT).values_list("pk", flat=True):
        Upload.objects.filter(pk=pk).delete()
    unfinished = Q(state=State.STAGING, at__lt=now - ABANDONED_AFTER) | Q(state=State.DISCARDED)
    for record in Import.objects.filter(unfinished):
        if Import.objects.filter(unfinished, pk=record.pk).update(state=State.DISCARDED):
            clear(record)


def _entrants(event: Event, night: Night, players: dict[str, int]) -> dict[int, Entrant]:
    games = defaultdict[int, list[GameResult | None]](list)
    for seat in night.seats:
        result = seat.finish and GameResult(seat.finish.place, seat.finish.score or 0, seat.points or 0)
        games[players[seat.key]].append(result)
    totals = {pk: scoring.totals(list(filter(None, own)), own.count(None)) for pk, own in games.items()}
    return {pk: Entrant(event=event, player_id=pk, **line._asdict()) for pk, line in totals.items()}


def _delete(rows: QuerySet[EventTable] | QuerySet[Entrant] | QuerySet[Player]) -> None:
    for batch in _batches(list(rows.values_list("pk", flat=True))):
        with _briefly():
            rows.filter(pk__in=batch).delete()


def _batches(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    return (items[start : start + BATCH] for start in range(0, len(items), BATCH))


@contextmanager
def _briefly() -> Iterator[None]:
    """A transaction, then an equal rest: SQLite's writers poll for the lock, and miss a short gap."""
    began = time.monotonic()
    with transaction.atomic():
        yield
    if connection.vendor == "sqlite":
        time.sleep(min(time.monotonic() - began, 0.1))
