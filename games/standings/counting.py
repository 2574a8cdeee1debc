"""Counting an ended match into the standings, and voiding one."""

from django.db import transaction

from games.models import Ledger, Match, Participant
from games.signals import match_counted, match_voided
from games.standings import outcome
from games.standings.eligibility import pairs_at_limit
from games.standings.jobs import rate_onwards, retally_soon
from games.standings.ratings import rate_matches
from games.standings.tallies import tally


def count_match(match_id: int) -> None:
    """Give an ended match its places, and add it to statistics, ratings and boards: atomic, idempotent."""
    uncounted = Match.objects.filter(pk=match_id, ended_at__isnull=False, sequence=None)
    match = uncounted.first()
    if match is None:
        return
    # Replay before the transaction, since on SQLite its write lock blocks every table.
    seats = list(match.participants.all())
    person_moved = outcome.fill_outcomes(match, seats)
    if not match.aborted and _nobody_played(seats, person_moved):
        match.aborted = True
        for seat in seats:
            seat.place = None
    _mark_fresh_opponents(match, seats)
    with transaction.atomic():
        ledger = Ledger.lock()
        match.sequence = ledger.counted = ledger.counted + 1
        if not uncounted.update(sequence=match.sequence, aborted=match.aborted):
            return
        ledger.save(update_fields=["counted"])
        # Every row is there, so this only updates, and in one statement: bulk_update's is far slower.
        Participant.objects.bulk_create(
            seats,
            update_conflicts=True,
            unique_fields=["id"],
            update_fields=[*outcome.FIELDS, "fresh_opponent"],
        )
        # Read again: a guest may have logged in to an account since.
        seats = list(match.participants.all())
        if match.may_count and any(seat.player_id for seat in seats):
            tally(match, seats)
            if any(seat.rated for seat in seats):
                rate_matches(match.options["preset"], match.sequence, match.sequence)
        match_counted.send(Match, match=match)


@transaction.atomic
def void_match(match: Match) -> bool:
    """Take a match out of the standings, and say whether it was in them. A job recomputes ratings."""
    Ledger.lock()
    if not Match.objects.counting().filter(pk=match.pk).update(voided=True):
        return False
    match.refresh_from_db()
    people = list(match.participants.exclude(player=None))
    retally_soon([person.player_id for person in people if person.player_id])
    if any(person.rated for person in people):
        rate_onwards.enqueue(match.options["preset"], match.sequence or 0)
    match_voided.send(Match, match=match)
    return True


def _nobody_played(seats: list[Participant], person_moved: bool) -> bool:
    """No person made a move, or several all went away. Leaving is a choice, and a leaver's result stands."""
    people = [seat for seat in seats if seat.player_id]
    if all(person.left for person in people):
        return False
    if len(people) > 1 and all(person.absent and not person.left for person in people):
        return True
    return not person_moved


def _mark_fresh_opponents(match: Match, seats: list[Participant]) -> None:
    ids = {seat.player_id for seat in seats if seat.player_id}
    at_limit = pairs_at_limit(ids, match.started_at, match.pk)
    for seat in seats:
        others = ids - {seat.player_id} if seat.player_id else set()
        seat.fresh_opponent = any((seat.player_id, other) not in at_limit for other in others)
