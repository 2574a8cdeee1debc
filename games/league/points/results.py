"""From a table's result, played or typed, to its players' totals, and voiding a table for its event."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence

from django.db.models import Exists, F, OuterRef, Sum
from django.utils import timezone

from accounts.models import Player
from games.league.corrections import effects
from games.league.corrections.notifying import tell
from games.league.events import updates
from games.league.locking import changing, organising
from games.league.models import Adjustment, Entrant, Event, EventSeat, EventTable
from games.league.points import byes, scoring, tally
from games.league.points.scoring import Finish, GameResult
from games.league.sides import round_the_table
from games.live.messaging import alerts
from games.models import Entry, Match
from games.refusals import Refused

Kind = Entry.Kind


def record(match: Match) -> None:
    """Store the result of a match that has been counted or voided, unless it was corrected. Idempotent."""
    table = EventTable.objects.filter(match=match).select_related("event__club").first()
    if table is None:
        return
    event = table.event
    with changing(event.club, event):
        participants = {participant.pk: participant for participant in match.participants.all()}
        places = [participant.place or 0 for participant in participants.values()]
        stood_in = _stood_in(match)
        for seat in EventSeat.objects.filter(table=table, table__entered_at=None):
            sat = participants[seat.participant_id or 0]
            earned = sat.place and not (sat.left or sat.absent)
            seat.points = event.played_as.points(sat.place or 0, places) if earned else 0
            seat.place, seat.score, seat.stayed = sat.place, sat.score, sat.seat not in stood_in
            seat.save(update_fields=["place", "score", "points", "stayed"])
        table.counted = True
        table.save(update_fields=["counted"])
        alerts.changed([sat.player_id for sat in participants.values() if sat.player_id])
        recount(table)


def write(table: EventTable, finishes: Mapping[int, Finish], by: Player) -> None:
    """Store a typed result, by seat id. Lock the club first, then `recount`."""
    write_all(table.event, [[(seat, finishes[seat.pk]) for seat in table.seats.all()]], by)
    table.refresh_from_db(fields=["counted", "entered_by", "entered_at"])


def write_all(event: Event, tables: Sequence[Sequence[tuple[EventSeat, Finish]]], by: Player) -> None:
    """As `write`, for many tables in a few queries. Seats that are not saved yet are made."""
    seats, worth = [], event.played_as.points
    for result in tables:
        for seat, finish in result:
            seat.place, seat.score = finish
        places = [seat.place or 0 for seat in round_the_table(seat for seat, _ in result)]
        for seat, finish in result:
            seat.points = worth(finish.place, places)
            seats.append(seat)
    # An upsert is many times quicker than `bulk_update`.
    EventSeat.objects.bulk_create(
        seats, update_conflicts=True, unique_fields=["pk"], update_fields=["place", "score", "points"]
    )
    typed = EventTable.objects.filter(pk__in={seat.table_id for seat in seats})
    typed.update(counted=True, entered_by=by, entered_at=timezone.now())


def recount(table: EventTable) -> None:
    """Bring totals, seasons, trophies and open pages into line with a table's result. Lock the club first."""
    sat_out = byes.in_game(table.event, table.game).values_list("entrant", flat=True)
    add_up([*table.seats.values_list("entrant", flat=True), *sat_out])
    tally.events([table.event])
    updates.changed(table.event)


def stop_waiting(event: Event) -> None:
    """As an event ends, its tables that still owe a result become void. Lock the club first."""
    owing = event.tables.owing()
    entrants = list(EventSeat.objects.filter(table__in=owing).values_list("entrant", flat=True))
    owing.update(counted=True)
    add_up({*entrants, *event.entrants.exclude(byes=None).values_list("pk", flat=True)})


def void(table: EventTable, by: Player, reason: str, warned: str | None = None) -> None:
    """The match gives its players nothing in this event. It still counts everywhere else."""
    if not reason:
        raise Refused("Say why, since everyone will see that the match is void.")
    _set_void(table, by, by, reason, warned)


def restore(table: EventTable, by: Player, warned: str | None = None) -> None:
    _set_void(table, by, None, "", warned)


def note_staff_void(match: Match) -> None:
    """Where it matters to later games, it joins the event's history."""
    for table in EventTable.objects.filter(match=match).select_related("event__club"):
        with changing(table.event.club, table.event):
            if effect := effects.of_void(table):
                table.corrections.create(voids=True, reason="The match itself was voided.", effect=effect)


def add_up(entrant_ids: Collection[int]) -> None:
    """Work out these entrants' totals from their seats, byes and adjustments."""
    finishes, voided = defaultdict(list), Counter[int]()
    seats = EventSeat.objects.filter(entrant__in=entrant_ids, table__counted=True)
    is_void = Exists(EventTable.objects.filter(pk=OuterRef("table")).void())
    for pk, void, place, score, points in seats.values_list("entrant", is_void, "place", "score", "points"):
        if void:
            voided[pk] += 1
        else:
            finishes[pk].append(GameResult(place or 0, score or 0, points or 0))
    for pk, points in byes.worth("entrant", entrant__in=entrant_ids):
        if points:
            finishes[pk].append(GameResult(place=0, score=0, points=points))
        elif points is not None:
            voided[pk] += 1
    adjustments = Adjustment.objects.filter(
        undone_at=None, event__entrants__in=entrant_ids, event__entrants__player=F("player")
    )
    adjusted = dict(adjustments.values_list("event__entrants").annotate(Sum("points")))
    for pk in entrant_ids:
        totals = scoring.totals(finishes[pk], voided[pk], adjusted.get(pk, 0))
        Entrant.objects.filter(pk=pk).update(**totals._asdict())


def _set_void(
    table: EventTable, by: Player, voided_by: Player | None, reason: str, warned: str | None
) -> None:
    event = table.event
    with organising(event.club, by, event):
        table = event.tables.get(pk=table.pk)
        if table.void_reason == reason:
            return
        if not voided_by:
            effects.check_only_try(table)
        effect = effects.check((effects.of_void if voided_by else effects.of_restoring)(table), warned)
        table.voided_by, table.void_reason = voided_by, reason
        table.save(update_fields=["voided_by", "void_reason"])
        standing = table.corrections.filter(voids=True, undone_at=None).exclude(by=None)
        standing.update(undone_by=by, undone_at=timezone.now(), undo_effect="" if voided_by else effect)
        if voided_by:
            table.corrections.create(voids=True, by=by, reason=reason, effect=effect)
        recount(table)
        players = list(table.seats.values_list("entrant__player", flat=True))
        alerts.changed(players)
        what = f"{str(table).lower()} {'was voided' if voided_by else 'is no longer void'}"
        tell(players, by, event, what)


def _stood_in(match: Match) -> set[int | None]:
    """The seats that a bot had taken over when the match ended."""
    handovers = match.entries.filter(kind__in=(Kind.STAND_IN, Kind.RETURN, Kind.LEAVE))
    return {seat for seat, kind in dict(handovers.values_list("seat", "kind")).items() if kind != Kind.RETURN}
