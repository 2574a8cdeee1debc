"""Working the standings out again from the stored matches. Each step is a transaction, so play can go on."""

from django.db import transaction

from games.models import Ledger, Match, Participant, Rating, RatingStep
from games.standings import outcome
from games.standings.counting import count_match
from games.standings.ratings import rate_some
from games.standings.skill import NEW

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
    """It updates rows in place, so the boards stay complete meanwhile, even if it is interrupted."""
    rated = RatingStep.objects.filter(preset=preset).values_list("player", flat=True)
    players = list(rated.union(Rating.objects.filter(preset=preset).values_list("player", flat=True)))
    for at in range(0, len(players), PLAYERS_A_TRANSACTION):
        with transaction.atomic():
            Ledger.lock()
            for player_id in players[at : at + PLAYERS_A_TRANSACTION]:
                _reset_start(preset, player_id)
    first: int | None = 0
    while first is not None:
        first = rate_some(preset, first)


def _reset_start(preset: str, player_id: int) -> None:
    """Reset what re-rating reads but does not recompute: the first skill, and the number of steps."""
    steps = RatingStep.objects.filter(preset=preset, player=player_id)
    rated = Participant.objects.filter(
        player=player_id, rated=True, match__options__preset=preset, match__sequence__isnull=False
    )
    steps.exclude(sequence__in=rated.values("match__sequence")).delete()
    if first := steps.order_by("sequence").first():
        steps.filter(pk=first.pk).update(mu_before=NEW.mu, sigma_before=NEW.sigma)
        counted = {"matches": steps.count()}
        new = {"mu": NEW.mu, "sigma": NEW.sigma, "points": NEW.points, **counted}
        Rating.objects.update_or_create(counted, new, preset=preset, player_id=player_id)
    else:
        Rating.objects.filter(preset=preset, player=player_id).delete()


def _outcome(seat: Participant) -> list[object]:
    return [getattr(seat, field) for field in outcome.FIELDS]
