"""From a table's match to its players' totals, and voiding a table for its event."""

from collections import defaultdict
from collections.abc import Iterable

from accounts.models import Player
from games.league.events import updates
from games.league.locking import changing, organising
from games.league.models import Entrant, EventSeat, EventTable
from games.league.points import scoring, tally
from games.live.messaging import alerts
from games.models import Entry, Match
from games.refusals import Refused

Kind = Entry.Kind


def record(match: Match) -> None:
    """Store the points from a match that has been counted or voided. Idempotent."""
    table = EventTable.objects.filter(match=match).select_related("event__club").first()
    if table is None:
        return
    event = table.event
    with changing(event.club, event):
        participants = {participant.pk: participant for participant in match.participants.all()}
        places = [participant.place or 0 for participant in participants.values()]
        stood_in = _stood_in(match)
        for seat in table.seats.all():
            sat = participants[seat.participant_id or 0]
            earned = sat.place and not (sat.left or sat.absent)
            seat.points = scoring.table_points(sat.place or 0, places) if earned else 0
            seat.stayed = sat.seat not in stood_in
            seat.save(update_fields=["points", "stayed"])
        table.counted = True
        table.save(update_fields=["counted"])
        alerts.changed([sat.player_id for sat in participants.values() if sat.player_id])
        _recount(table)


def void(table: EventTable, by: Player, reason: str) -> None:
    """The match gives its players nothing in this event. It still counts everywhere else."""
    if not reason:
        raise Refused("Say why, since everyone will see that the match is void.")
    _set_void(table, by, by, reason)


def restore(table: EventTable, by: Player) -> None:
    _set_void(table, by, None, "")


def add_up(entrant_ids: Iterable[int]) -> None:
    """Work out these entrants' totals from their seats."""
    finishes, voided = defaultdict(list), defaultdict[int, int](int)
    seats = EventSeat.objects.filter(entrant__in=entrant_ids, table__counted=True)
    for seat in seats.select_related("table__match", "participant"):
        if seat.table.void:
            voided[seat.entrant_id] += 1
        elif sat := seat.participant:
            finishes[seat.entrant_id].append(
                scoring.GameResult(sat.place or 0, sat.score or 0, seat.points or 0)
            )
    for pk in entrant_ids:
        Entrant.objects.filter(pk=pk).update(**scoring.totals(finishes[pk], voided[pk])._asdict())


def _set_void(table: EventTable, by: Player, voided_by: Player | None, reason: str) -> None:
    event = table.event
    with organising(event.club, by, event):
        event.tables.filter(pk=table.pk).update(voided_by=voided_by, void_reason=reason)
        _recount(table)


def _recount(table: EventTable) -> None:
    add_up(list(table.seats.values_list("entrant", flat=True)))
    tally.events([table.event])
    updates.changed(table.event)


def _stood_in(match: Match) -> set[int | None]:
    """The seats that a bot had taken over when the match ended."""
    handovers = match.entries.filter(kind__in=(Kind.STAND_IN, Kind.RETURN, Kind.LEAVE))
    return {seat for seat, kind in dict(handovers.values_list("seat", "kind")).items() if kind != Kind.RETURN}
