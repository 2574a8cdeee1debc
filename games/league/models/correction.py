from django.db import models
from django.utils import timezone

from accounts.models import Player
from games.league.models.club import ABOUT_LENGTH
from games.league.models.event import Event
from games.league.models.season import Season


class Amendment(models.Model):
    """An organiser's change to results. Members see who made it, when and why, even once it is undone."""

    reason = models.CharField(max_length=ABOUT_LENGTH)
    by = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    undone_by = models.ForeignKey(Player, null=True, on_delete=models.PROTECT, related_name="+")
    undone_at = models.DateTimeField(null=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.reason


class Adjustment(Amendment):
    """Points added to a player's, or taken away, in an event or else in a season."""

    event = models.ForeignKey(Event, null=True, on_delete=models.CASCADE, related_name="adjustments")
    season = models.ForeignKey(Season, null=True, on_delete=models.CASCADE, related_name="adjustments")
    player = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="+")
    points = models.SmallIntegerField()
