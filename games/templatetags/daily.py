from django import template

from games.daily.results import Result, attempts, result_of
from games.models import Seat

register = template.Library()


@register.filter
def daily_result(seat: Seat | None) -> Result | None:
    """The result of the attempt that was played from this seat."""
    attempt = attempts(seat.player).filter(match__room=seat.room_id).first() if seat and seat.player else None
    return result_of(attempt) if attempt else None
