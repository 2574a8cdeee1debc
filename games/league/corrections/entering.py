"""A result from a table with real cards: the first counts, and one that differs waits for an organiser."""

from enum import StrEnum

from accounts.models import Player
from games.league.corrections import amending, effects, sitters
from games.league.corrections.notifying import ask_organisers
from games.league.corrections.sitters import Result
from games.league.events import updates
from games.league.locking import changing, check_active, organising
from games.league.models import Dispute, Event, EventTable
from games.league.points import results
from games.live.messaging import alerts
from games.refusals import NotAllowed, Refused

State = Dispute.State

# For each person at each table.
MOST_DISPUTES = 3
NOT_YOURS = "Only someone at that table, or an organiser, can enter its result."
ACCEPTED = "The table sent a different result."


class Outcome(StrEnum):
    ENTERED = "entered"
    SAME = "same"
    DISPUTED = "disputed"


class SeatingGone(Refused):
    def __init__(self) -> None:
        super().__init__("That table’s players have changed, so this result was not entered.")


def find(event: Event, seating: str, by: Player) -> EventTable:
    table = event.tables.filter(seating=seating, real_cards=True).first()
    if table is None and (event.club.member(by) or event.club.run_by(by)):
        raise SeatingGone
    if table is None or not sitters.may_enter(table, by):
        raise NotAllowed(NOT_YOURS)
    return table


def enter(event: Event, seating: str, by: Player, result: Result) -> Outcome:
    """Idempotent. The table is found under the lock, so that a swap cannot come between."""
    with changing(event.club, event):
        table = find(event, seating, by)
        standing = sitters.current(table)
        if result.keys() != standing.keys():
            raise SeatingGone
        if table.entered_at and sitters.agree(result, standing):
            return Outcome.SAME
        # As online, the game in play still counts when its club is archived.
        if table.counted:
            check_active(event.club)
        # A table that was given up on is void, which only an organiser can change.
        if table.entered_at or (table.counted and not event.club.run_by(by)):
            _dispute(table, by, result)
            return Outcome.DISPUTED
        _write(table, by, result)
        return Outcome.ENTERED


def settle(dispute: Dispute, by: Player, accept: bool, shown: str, warned: str | None = None) -> None:
    """`shown` is the fingerprint of the result that the organiser compared it with."""
    event = dispute.table.event
    with organising(event.club, by, event, dispute):
        table = event.tables.get(pk=dispute.table_id)
        if dispute.state == (State.ACCEPTED if accept else State.DECLINED):
            return
        if dispute.state != State.OPEN:
            raise Refused(f"That result has been {dispute.state} already.")
        if shown != sitters.fingerprint(table):
            raise Refused(amending.STALE)
        if not accept:
            amending.close_disputes(table, dispute.result, State.DECLINED, by)
            updates.changed(event)
        elif table.entered_at:
            amending.correct(table, by, dispute.result, ACCEPTED, shown, warned)
        else:
            amending.check_not_voided(table)
            effects.check(effects.of_result(table), warned)
            _write(table, by, dispute.result)


def _write(table: EventTable, by: Player, result: Result) -> None:
    if not table.voided_by_id:
        effects.check_only_try(table)
    results.write(table, sitters.finishes(result), by)
    amending.close_disputes(table, result, State.ACCEPTED, by)
    results.recount(table)
    alerts.changed(sitters.player_ids(table))


def _dispute(table: EventTable, by: Player, result: Result) -> None:
    own = table.disputes.filter(by=by)
    repeated = {dispute.state for dispute in own if dispute.result == result}
    if State.OPEN in repeated:
        return
    if State.DECLINED in repeated:
        raise Refused("An organiser has declined that result. Speak to them if it is right.")
    if len(own) >= MOST_DISPUTES:
        raise Refused(f"You have sent {MOST_DISPUTES} other results for this table. Speak to an organiser.")
    own.filter(state=State.OPEN).update(state=State.REPLACED)
    table.disputes.create(by=by, result=result)
    ask_organisers(table, by)
    updates.changed(table.event)
