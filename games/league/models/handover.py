from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone

from accounts.models import Player
from games.league.models.club import Club, Member

LINK_LIFE = timedelta(days=7)


class PersonalLink(models.Model):
    """Lets whoever opens it take over a listed or guest membership. It is deleted as it is used."""

    member = models.OneToOneField(Member, on_delete=models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, unique=True, editable=False, help_text="Of its token.")
    made_by = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"For {self.member}"

    @property
    def expires_at(self) -> datetime:
        return self.made_at + LINK_LIFE


class Handover(models.Model):
    """A membership and its results went from one player to another. It is deleted when it is undone."""

    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="handovers")
    old = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="+", verbose_name="from")
    new = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="+", verbose_name="to")
    at = models.DateTimeField(default=timezone.now)
    link_digest = models.CharField(max_length=64, blank=True, db_index=True, editable=False)
    before = models.JSONField(editable=False, help_text="What each had: ids and flags, and no names.")

    class Meta:
        verbose_name = "hand-over"

    def __str__(self) -> str:
        return f"{self.old.name} to {self.new.name}"
