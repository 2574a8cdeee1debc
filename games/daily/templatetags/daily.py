from typing import Any

from django import template
from django.utils import timezone

from accounts.models import Player
from games.daily.par import par_of
from games.daily.results import DailyResult, attempt_of, attempts, result_of, streak
from games.daily.views import hurry_review
from games.models import Participant, Seat

register = template.Library()
register.filter(par_of)


@register.filter
def daily_result(seat: Seat | None) -> DailyResult | None:
    """The result of the attempt that was played from this seat."""
    attempt = attempts(seat.player).filter(match__room=seat.room_id).first() if seat and seat.player else None
    if result := result_of(attempt) if attempt else None:
        hurry_review(result)
    return result


@register.simple_tag
def todays_play(visitor: object) -> dict[str, Any] | None:
    """For the home page's strip. None for anyone who has not played yet."""
    if not isinstance(visitor, Player) or not Participant.objects.filter(player=visitor).exists():
        return None
    today = timezone.localdate()
    return {"streak": streak(visitor, today), "attempt": attempt_of(visitor, today)}
