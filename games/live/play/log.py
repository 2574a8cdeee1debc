"""Reading and appending a match's log in the database."""

from collections.abc import Sequence
from contextlib import nullcontext
from datetime import UTC, datetime
from typing import TypeAlias

from django.db import connection, transaction
from django.db.models import Model, OuterRef, QuerySet, Subquery

from games.engine.events import RoundEnded
from games.live.play.change import Change
from games.live.play.position import PlainEntry, Position, Terms, opening
from games.models import Entry, Match, Participant, RoundScore
from games.signals import match_ended, turn_began

SqlValues: TypeAlias = tuple[str | float | None, ...]

# Older builds of SQLite take 999 values in a statement.
ROWS_A_STATEMENT = 110


def terms_of(match: Match, participants: Sequence[Participant]) -> Terms:
    bots = tuple(participant.bot_level for participant in participants)
    people = frozenset(seat for seat, level in enumerate(bots) if not level)
    return Terms(
        match.pk, match.room_id, match.slug, match.rules, match.seed, match.time_control, bots, people
    )


def catch_up(terms: Terms, known: Position | None = None) -> Change:
    """Replay the stored entries: only the new ones, if `known` is an earlier position of the same match."""
    if known is None or known.terms.slug != terms.slug:
        known = opening(terms)
    change = Change(known, 0.0)
    entries = Entry.objects.filter(match_id=terms.match_id, number__gte=known.version)
    for row in entries.values_list(*PlainEntry._fields):
        change.add(PlainEntry(*row))
    return change


def append(changes: Sequence[Change]) -> None:
    """Store all of the changes or none. Raises IntegrityError if another writer got in first."""
    entries: list[SqlValues] = []
    scores: list[SqlValues] = []
    for change in changes:
        match_id = change.position.terms.match_id
        for number, entry in enumerate(change.entries):
            entries.append((match_id, change.before.version + number, *entry, *change.afterwards[number]))
        for event in change.happenings:
            if isinstance(event, RoundEnded):
                for seat, points in enumerate(event.points):
                    scores.append((match_id, event.round, seat, points, seat == event.winner))
    ended = [change for change in changes if change.position.over]
    not_brisk = [change for change in changes if not change.position.terms.time_control.brisk]
    # A single INSERT is atomic already. Inside a caller's transaction, a savepoint lets the caller retry.
    one_statement = (
        not (scores or ended or not_brisk or connection.in_atomic_block) and len(entries) <= ROWS_A_STATEMENT
    )
    with nullcontext() if one_statement else transaction.atomic():
        _insert(Entry, ("match_id", "number", *PlainEntry._fields, "due", "awaits"), entries)
        _insert(RoundScore, ("match_id", "round", "seat", "points", "went_out"), scores)
        for change in not_brisk:
            _store_due(change)
        for change in ended:
            _end(change)


def _store_due(change: Change) -> None:
    before, after = change.before, change.position
    match_id = after.terms.match_id
    Match.objects.filter(pk=match_id).update(due=after.due)
    if after.terms.time_control.slow and after.awaits is not None and after.clock_from != before.clock_from:
        turn_began.send(Match, match_id=match_id, seat=after.awaits, began=after.clock_from, due=after.due)


def _end(change: Change) -> None:
    match_id = change.position.terms.match_id
    Match.objects.filter(pk=match_id).update(
        ended_at=datetime.fromtimestamp(change.now, UTC), aborted=change.position.aborted, due=None
    )
    match_ended.send(Match, match_id=match_id)


def _insert(model: type[Model], columns: Sequence[str], rows: Sequence[SqlValues]) -> None:
    """A raw INSERT, since bulk_create would cost more than all the rest of storing a move."""
    quote = connection.ops.quote_name
    into = f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(map(quote, columns))}) VALUES "
    places = f"({', '.join(['%s'] * len(columns))})"
    for start in range(0, len(rows), ROWS_A_STATEMENT):
        some = rows[start : start + ROWS_A_STATEMENT]
        with connection.cursor() as cursor:
            cursor.execute(into + ", ".join([places] * len(some)), [value for row in some for value in row])


def last_entry(match: str, field: str) -> Subquery:
    """One field of the newest entry of the match that the outer query's `match` column names."""
    entries: QuerySet[Entry] = Entry.objects.filter(match_id=OuterRef(match))
    return Subquery(entries.order_by("-number").values(field)[:1])
