"""Corrections, adjustments and disputes, as pages show them."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q

from accounts.models import Player
from games.league.corrections import sitters
from games.league.corrections.sitters import Result
from games.league.models import Adjustment, Correction, Dispute, Event, EventTable, Season

SHOWN = 3
LONG_AGO = datetime.min.replace(tzinfo=UTC)


class Change(NamedTuple):
    """One player's line in two results."""

    name: str
    before: list[int | None]
    after: list[int | None]


class Waiting(NamedTuple):
    """An open dispute, with all who sent that result."""

    dispute: Dispute
    senders: list[Player]
    changes: list[Change]
    shown: str


def latest(contest: Event | Season, most: int = SHOWN) -> list[Correction | Adjustment]:
    """The newest first. A season's include those of its events."""
    if isinstance(contest, Event):
        corrected, adjusted = Q(table__event=contest), Q(event=contest)
    else:
        corrected, adjusted = (
            Q(table__event__in=contest.events),
            Q(event__in=contest.events) | Q(season=contest),
        )
    # Most events have none, and the joins below cost their every page far more than asking does.
    if not (Correction.objects.filter(corrected).exists() or Adjustment.objects.filter(adjusted).exists()):
        return []
    later = Correction.objects.filter(
        table=OuterRef("table"), voids=False, undone_at=None, pk__gt=OuterRef("pk")
    )
    corrections = Correction.objects.filter(corrected).annotate(corrected_again=Exists(later))
    adjustments = Adjustment.objects.filter(adjusted)
    found: list[Correction | Adjustment] = [
        *corrections.select_related("by", "undone_by", "table__event").order_by("-pk")[:most],
        *adjustments.select_related("by", "undone_by", "player", "event").order_by("-pk")[:most],
    ]
    return sorted(found, key=lambda one: one.at or LONG_AGO, reverse=True)[:most]


def changes(table: EventTable, before: Result, after: Result) -> list[Change]:
    """In the order of the new places."""
    found = [
        Change(one.name, before[one.key], after[one.key]) for one in sitters.at(table) if one.key in after
    ]
    return sorted(found, key=lambda change: change.after[0] or 0)


def waiting(event: Event) -> Sequence[Waiting]:
    found: dict[tuple[int, str], Waiting] = {}
    disputes = Dispute.objects.filter(table__event=event, state=Dispute.State.OPEN)
    for dispute in disputes.select_related("table", "by").order_by("pk"):
        table = dispute.table
        if (key := (table.pk, repr(sorted(dispute.result.items())))) not in found:
            differences = changes(table, sitters.current(table), dispute.result)
            found[key] = Waiting(dispute, [], differences, sitters.fingerprint(table))
        found[key].senders.append(dispute.by)
    return list(found.values())
