from typing import Any

from django import template

from accounts.models import Player
from games.ladder.climbing import OwnRung, first_unbeaten, rungs_of
from games.ladder.models import Win
from games.models import Seat

register = template.Library()


@register.simple_tag
def next_rung(player: Player | None) -> OwnRung | None:
    return first_unbeaten(rungs_of(player))


@register.filter
def ladder_result(seat: Seat | None) -> dict[str, Any] | None:
    """How the match that was played from this seat leaves its player on the ladder."""
    if seat is None or (match := seat.room.match) is None:
        return None
    rungs = rungs_of(seat.player)
    level = match.participants.get(player=None).bot_level
    return {
        "won": Win.objects.filter(match=match).exists(),
        "came_first": match.participants.filter(player=seat.player, place=1).exists(),
        "played": next(rung for rung in rungs if rung.level == level),
        "next": first_unbeaten(rungs),
    }
