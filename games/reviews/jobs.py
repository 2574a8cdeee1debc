from collections import Counter
from collections.abc import Sequence

from django.db import transaction

from common.jobs import job
from games import coach
from games.engine.record import as_record
from games.models import Entry, Match, Participant
from games.reviews.models import Review, SeatReview, Slip


@job
def make_review(match_id: int, asker: str = "") -> None:
    """`asker` is only stored with the job, so that each player's waiting jobs can be counted."""
    if Review.objects.filter(match=match_id, version=coach.VERSION).exists():
        return
    match = Match.objects.get(pk=match_id)
    seats = list(match.participants.select_related("player"))
    findings = coach.review(as_record(match.record()), _made_for_players(match, seats))
    with transaction.atomic():
        # This locks the row, so two jobs for one match write one after the other.
        Review.objects.update_or_create(
            match=match, defaults={"version": coach.VERSION, "findings": findings, "asked_at": None}
        )
        for seat in seats:
            if seat.player:
                _store_figures(seat, findings, practises=seat.player.deleted_at is None)


def _made_for_players(match: Match, seats: Sequence[Participant]) -> set[int]:
    """The indexes of the moves that a seat did not choose. Only the log tells of forced moves."""
    own = {seat.seat: Entry.Actor.PLAYER if seat.player_id else Entry.Actor.BOT for seat in seats}
    moves = match.entries.filter(kind=Entry.Kind.MOVE).values_list("seat", "actor")
    return {at for at, (seat, actor) in enumerate(moves) if seat is None or actor != own[seat]}


def _store_figures(seat: Participant, findings: coach.Findings, practises: bool) -> None:
    figures = findings["seats"][seat.seat]
    if figures["accuracy"] is None:
        SeatReview.objects.filter(participant=seat).delete()
        seat.slips.all().delete()
        return
    kinds = {
        item["at"]: item["kind"]
        for item in findings["moves"]
        if item["seat"] == seat.seat and item["label"] in coach.SLIP_LABELS
    }
    SeatReview.objects.update_or_create(
        participant=seat,
        defaults={
            "accuracy": figures["accuracy"],
            "verdict": figures["verdict"] or "",
            "weight": figures["weight"],
            "slips": Counter(kinds.values()),
        },
    )
    # A slip that an earlier review also found keeps its record of practice.
    worst = [at for at in figures["moments"] if at in kinds and practises]
    seat.slips.exclude(at__in=worst).delete()
    Slip.objects.bulk_create([Slip(participant=seat, at=at) for at in worst], ignore_conflicts=True)
