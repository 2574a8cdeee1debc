from django.db import models
from django.utils import timezone

from accounts.models import Player
from games.models import Room


class Friendship(models.Model):
    """Each pair of friends has two rows, one from either side."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+", db_index=False)
    friend = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")
    since = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_friendship_a_pair", fields=["player", "friend"])]


class Sent(models.Model):
    """Something that one player asks of another, until it is answered or runs out."""

    sender = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")
    recipient = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")
    expires_at = models.DateTimeField(db_index=True)

    class Meta:
        abstract = True


class FriendRequest(Sent):
    class Meta:
        constraints = [models.UniqueConstraint(name="one_request_a_pair", fields=["sender", "recipient"])]


class Invitation(Sent):
    """To a waiting room. A challenge is one whose room was opened for the two, and starts when accepted."""

    room = models.ForeignKey(Room, on_delete=models.CASCADE, related_name="+", db_index=False)
    challenge = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_invitation_a_room", fields=["room", "recipient"])]


class Hidden(models.Model):
    """A player who has chosen not to be shown as online."""

    player = models.OneToOneField(Player, primary_key=True, on_delete=models.CASCADE, related_name="+")
