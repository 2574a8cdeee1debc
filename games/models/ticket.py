from django.db import models
from django.utils import timezone

from accounts.models import Player


class Ticket(models.Model):
    """A player's place in the quick match queue."""

    player = models.OneToOneField(Player, on_delete=models.CASCADE, related_name="+")
    preset = models.CharField(max_length=10)
    size = models.PositiveSmallIntegerField("seats")
    created_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now)
    # Set when a table is found. The player's page learns of it when it next asks.
    room = models.ForeignKey("Room", null=True, blank=True, on_delete=models.CASCADE, related_name="+")

    class Meta:
        indexes = [models.Index(name="ticket_queue", fields=["preset", "size", "seen_at"])]
