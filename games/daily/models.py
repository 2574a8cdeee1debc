from dataclasses import replace

from django.db import models

from games.engine import DURBAN
from games.models import Match
from games.rooms import Setup

SETUP = Setup(replace(DURBAN, end_at=3), size=4, timer=None)
LEVEL = "hard"


class DailyDeal(models.Model):
    """The match that everyone gets on one day. It is drawn when the day's first player sits down, so a
    future day's seed does not exist."""

    day = models.DateField(primary_key=True)
    seed = models.CharField(max_length=64, editable=False)
    # Stored, so that a better bot in a later release does not move an earlier day's par.
    par = models.JSONField(
        default=list,
        help_text="What the hard bot scores in the player's seat, round by round. A job fills it in.",
    )

    def __str__(self) -> str:
        return self.day.isoformat()


class Attempt(models.Model):
    """A match that was one player's go at a day's deal."""

    match = models.OneToOneField(Match, primary_key=True, on_delete=models.CASCADE, related_name="attempt")
    deal = models.ForeignKey(DailyDeal, on_delete=models.PROTECT, related_name="attempts")

    def __str__(self) -> str:
        return f"{self.deal_id}: {self.match_id}"
