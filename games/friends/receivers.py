"""Keeps open pages and alerts true when a player's name or avatar changes, or they are banned or deleted."""

from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.models import SHOWN_TO_OTHERS, Player
from games.friends.friendships import show_change
from games.friends.models import FriendRequest, Friendship


@receiver(post_save, sender=Player)
def player_saved(
    instance: Player, created: bool, raw: bool, update_fields: frozenset[str] | None, **_: object
) -> None:
    if not (created or raw) and (update_fields is None or update_fields & {*SHOWN_TO_OTHERS, "is_active"}):
        friends = Friendship.objects.filter(player=instance).values_list("friend", flat=True)
        waiting = (
            FriendRequest.objects.filter(sender=instance).values("recipient"),
            FriendRequest.objects.filter(recipient=instance).values("sender"),
        )
        show_change(list(friends.union(*waiting)))
