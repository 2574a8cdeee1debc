from django.db import models
from django.utils import timezone

from accounts.models import Player
from games.league.models.club import ABOUT_LENGTH
from games.league.models.event import Event
from games.league.models.season import Season
from games.league.models.table import EventTable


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


class Correction(Amendment):
    """A table's result was replaced, or else the table was voided."""

    table = models.ForeignKey(EventTable, on_delete=models.CASCADE, related_name="corrections")
    # Voids are older than this model, and their times were not kept.
    at = models.DateTimeField(default=timezone.now, null=True)  # type: ignore[assignment]
    # Nobody, where staff voided the match itself.
    by = models.ForeignKey(Player, null=True, on_delete=models.PROTECT, related_name="+")  # type: ignore[assignment]
    voids = models.BooleanField(default=False)
    # What it did to the games after it, and what undoing it did. They name nobody.
    effect = models.TextField(blank=True, editable=False)
    undo_effect = models.TextField(blank=True, editable=False)
    # Each is a Result (corrections/sitters.py), and is empty for a void.
    before = models.JSONField(default=dict)
    after = models.JSONField(default=dict)

    @property
    def event(self) -> Event:
        return self.table.event


class Dispute(models.Model):
    """A result that waits for an organiser: it differs from the table's, or came after the night ended."""

    table = models.ForeignKey(EventTable, on_delete=models.CASCADE, related_name="disputes")
    by = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    result = models.JSONField()

    class State(models.TextChoices):
        OPEN = "open"
        ACCEPTED = "accepted"
        DECLINED = "declined"
        REPLACED = "replaced"  # its sender has sent another

    state = models.CharField(max_length=8, choices=State, default=State.OPEN)

    def __str__(self) -> str:
        return str(self.table)
