from django import template

from accounts.models import Player
from games.daily.models import Attempt
from games.daily.sharing import shares

register = template.Library()
register.filter(shares)


@register.filter
def plays_daily(player: Player) -> bool:
    return Attempt.objects.filter(player=player).exists() or shares(player)
