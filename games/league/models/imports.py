from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from games.league.models.club import Club
from games.league.models.event import Event
from games.league.models.season import Season


class Import(models.Model):
    """A night's results or a season's table that was brought in, and what is needed to undo that."""

    class State(models.TextChoices):
        STAGING = "staging"
        STORED = "stored"
        DISCARDED = "discarded"  # undone or given up. Its hidden rows are still to be deleted
        CLEARED = "cleared"

    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="imports")
    state = models.CharField(max_length=10, choices=State, default=State.STAGING, db_index=True)
    at = models.DateTimeField(default=timezone.now)
    event = models.ForeignKey(Event, null=True, on_delete=models.SET_NULL, related_name="imports")
    season = models.ForeignKey(Season, null=True, on_delete=models.SET_NULL, related_name="imports")
    # A hidden event. It holds the new results while they are staged, and then those that they replaced.
    spare = models.ForeignKey(Event, null=True, on_delete=models.SET_NULL, related_name="+")
    # The season that was opened for it, if there was none.
    opened = models.ForeignKey(Season, null=True, on_delete=models.SET_NULL, related_name="+")
    listed = models.JSONField(default=list, help_text="The ids of the players whom it listed.")

    def __str__(self) -> str:
        return str(self.target or self.state)

    @property
    def target(self) -> Event | Season | None:
        return self.event or self.season


class Upload(models.Model):
    """The cells of a file, kept while its preview is open."""

    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="uploads")
    by = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    sheets = models.BinaryField(help_text="Compressed JSON. Emptied once it is stored.")
    stored_as = models.ForeignKey(Import, null=True, on_delete=models.CASCADE, related_name="+")

    def get_absolute_url(self) -> str:
        return reverse("club_import_preview", args=[self.club.slug, self.pk])
