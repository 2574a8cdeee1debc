from typing import Any

from django.dispatch import receiver

from games.models import Match
from games.reviews.asking import review_when_idle
from games.signals import match_counted


@receiver(match_counted)
def review_unasked(match: Match, **_: Any) -> None:
    if not match.may_count:
        return
    if match.policy.reviewed or match.participants.filter(player__is_guest=False).exists():
        review_when_idle(match)
