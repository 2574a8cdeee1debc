from typing import Any

from django import template

from accounts.models import Player
from games.ladder.climbing import OwnRung, next_step, steps
from games.ladder.models import Win
from games.models import Seat

register = template.Library()


@register.simple_tag
def next_rung(player: Player) -> OwnRung | None:
    return next_step(steps(player))


@register.filter
def ladder_result(seat: Seat | None) -> dict[str, Any] | None:
    """How the match that was played from this seat leaves its player on the ladder."""
    if seat is None or (match := seat.room.match) is None:
        return None
    climbed = steps(seat.player)
    level = match.participants.get(player=None).bot_level
    return {
        "won": Win.objects.filter(match=match).exists(),
        "came_first": match.participants.filter(player=seat.player, place=1).exists(),
        "played": next(step for step in climbed if step.level == level),
        "next": next_step(climbed),
    }
