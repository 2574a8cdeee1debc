"""Reading and appending a match's log in the database."""

from collections.abc import Sequence
from contextlib import nullcontext
from datetime import UTC, datetime

from django.db import connection, transaction
from django.db.models import OuterRef, QuerySet, Subquery

from games.engine.events import RoundEnded
from games.live.change import Change
from games.live.position import Line, Position, Setup, opening
from games.models import Entry, Match, Participant, RoundScore


def setup_of(match: Match, participants: Sequence[Participant]) -> Setup:
    bots = tuple(participant.bot_level for participant in participants)
    people = frozenset(seat for seat, level in enumerate(bots) if not level)
    return Setup(match.pk, match.room_id, match.slug, match.rules, match.seed, match.timer, bots, people)


def catch_up(setup: Setup, known: Position | None = None) -> Change:
    """Replay the stored entries: only the new ones, if `known` is an earlier position of the same match."""
    if known is None or known.setup.slug != setup.slug:
        known = opening(setup)
    change = Change(known, 0.0)
    entries = Entry.objects.filter(match_id=setup.match_id, number__gte=known.version)
    for row in entries.values_list(*Line._fields):
        change.add(Line(*row))
    return change


def append(changes: Sequence[Change]) -> None:
    """Store all of the changes or none. Raises IntegrityError if another writer got in first."""
    entries, scores, ended = [], [], []
    for change in changes:
        match_id = change.position.setup.match_id
        for number, (line, due) in enumerate(
            zip(change.lines, change.dues, strict=True), change.before.version
        ):
            entries.append(Entry(match_id=match_id, number=number, due=due, **line._asdict()))
        scores += [
            RoundScore(
                match_id=match_id, round=event.round, seat=seat, points=points, went_out=seat == event.winner
            )
            for event in change.news
            if isinstance(event, RoundEnded)
            for seat, points in enumerate(event.points)
        ]
        if change.position.over:
            ended.append(change)
    # Inside someone else's transaction this is a savepoint, which lets them try again after a conflict.
    with transaction.atomic() if scores or ended or connection.in_atomic_block else nullcontext():
        Entry.objects.bulk_create(entries)
        RoundScore.objects.bulk_create(scores)
        for change in ended:
            Match.objects.filter(pk=change.position.setup.match_id).update(
                ended_at=datetime.fromtimestamp(change.now, UTC), aborted=change.position.aborted
            )


def last_entry(match: str, field: str) -> Subquery:
    """One field of the newest entry of the match that the outer query's `match` column names."""
    entries: QuerySet[Entry] = Entry.objects.filter(match_id=OuterRef(match))
    return Subquery(entries.order_by("-number").values(field)[:1])
