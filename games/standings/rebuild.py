"""Working the standings out again from the stored matches. Each step is a transaction, so play can go on."""

from django.db import transaction

from games.models import Ledger, Match, Participant, Rating, RatingStep
from games.standings import outcome
from games.standings.counting import count_match
from games.standings.ratings import rate_some

PLAYERS_A_TRANSACTION = 20


def reread_match(match: Match) -> None:
    """Replay an ended match and store what differs. What was fixed when it was dealt stays as it is."""
    if match.sequence is None:
        count_match(match.pk)
        return
    seats = list(match.participants.all())
    stored = [_outcome(seat) for seat in seats]
    outcome.fill_outcomes(match, seats)
    if stored != [_outcome(seat) for seat in seats]:
        Participant.objects.bulk_update(seats, outcome.FIELDS)


def rebuild_ratings(preset: str) -> None:
    rated = RatingStep.objects.filter(preset=preset).values_list("player", flat=True)
    players = list(rated.union(Rating.objects.filter(preset=preset).values_list("player", flat=True)))
    for at in range(0, len(players), PLAYERS_A_TRANSACTION):
        with transaction.atomic():
            Ledger.lock()
            for model in (Rating, RatingStep):
                model.objects.filter(
                    preset=preset, player__in=players[at : at + PLAYERS_A_TRANSACTION]
                ).delete()
    first: int | None = 0
    while first is not None:
        first = rate_some(preset, first)


def _outcome(seat: Participant) -> list[object]:
    return [getattr(seat, field) for field in outcome.FIELDS]
