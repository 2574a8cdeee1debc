from django.db import models
from django.utils import timezone

from accounts.models import Player


class Note(models.Model):
    """Something that a player must learn of. It is shown on every page until they have read it."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")
    text = models.TextField()
    path = models.CharField(max_length=200, blank=True, help_text="A page that says more.")
    about = models.ForeignKey(
        Player, null=True, on_delete=models.CASCADE, related_name="+", help_text="Whom the text names."
    )
    key = models.CharField(max_length=40, blank=True, help_text="For code that must find it again.")
    left_at = models.DateTimeField(default=timezone.now, db_index=True)

    @property
    def alert_key(self) -> str:
        return f"note-{self.pk}-{self.left_at.timestamp():.0f}"
