"""Whose daily results a player may see. Nobody's are shown until they allow it."""

from django.db.models import Q, QuerySet

from accounts.models import Player
from games.daily.models import Sharer
from games.models.block import kept_apart_from
from games.players.hooks import HOOKS


def shares(player: Player) -> bool:
    return Sharer.objects.filter(player=player).exists()


def set_sharing(player: Player, on: bool) -> None:
    if on:
        Sharer.objects.get_or_create(player=player)
    else:
        Sharer.objects.filter(player=player).delete()


def companions_of(player: Player) -> QuerySet[Player]:
    """Friends and club-mates, less the banned, and anyone on either side of a block."""
    known = Q(*(hooks.companions(player) for hooks in HOOKS), _connector=Q.OR)
    apart = kept_apart_from([player.pk]) | {player.pk}
    return Player.objects.filter(known, is_active=True).exclude(pk__in=apart)


def sharing_with(player: Player) -> QuerySet[Player]:
    return companions_of(player).filter(pk__in=Sharer.objects.values("player"))
