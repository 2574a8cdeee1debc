from dataclasses import replace

from django.db import models

from accounts.models import Player
from games.engine import DURBAN
from games.models import Match
from games.rooms import Setup

SETUP = Setup(replace(DURBAN, end_at=3), size=4, timer=None)
LEVEL = "hard"
PLAYOUTS = 100


class DailyDeal(models.Model):
    """The match that everyone gets on one day. It is drawn when the day's first player sits down, so a
    future day's seed does not exist."""

    day = models.DateField(primary_key=True)
    seed = models.CharField(max_length=64, editable=False)
    # Stored, so that a better bot in a later release does not move an earlier day's par.
    playouts = models.JSONField(
        default=list, help_text="The first seat's points in each round of each playout. Jobs fill it in."
    )
    par = models.JSONField(
        default=list,
        help_text="For a day with no playouts: the hard bot's points in each round of one match.",
    )

    def __str__(self) -> str:
        return self.day.isoformat()


class Attempt(models.Model):
    """A match that was one player's go at a day's deal."""

    match = models.OneToOneField(Match, primary_key=True, on_delete=models.CASCADE, related_name="attempt")
    deal = models.ForeignKey(DailyDeal, on_delete=models.PROTECT, related_name="attempts")
    # A copy of the seat's player, so that their days can be found without reading all their matches.
    player = models.ForeignKey(Player, null=True, on_delete=models.PROTECT, related_name="+", db_index=False)

    class Meta:
        indexes = [models.Index(name="days_played", fields=["player", "-deal"])]

    def __str__(self) -> str:
        return f"{self.deal_id}: {self.match_id}"


class Practice(models.Model):
    """A match on a past day's cards, which counts for nothing."""

    match = models.OneToOneField(Match, primary_key=True, on_delete=models.CASCADE, related_name="practice")
    deal = models.ForeignKey(DailyDeal, on_delete=models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return f"{self.deal_id}: {self.match_id}"
