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
    # By version of the hard bot: the first seat's points in each round of each playout. Jobs fill it in.
    playouts = models.JSONField(default=dict)


class Attempt(models.Model):
    """A match that was one player's go at a day's deal."""

    match = models.OneToOneField(Match, primary_key=True, on_delete=models.CASCADE, related_name="attempt")
    deal = models.ForeignKey(DailyDeal, on_delete=models.PROTECT, related_name="attempts")
    # A copy of the seat's player, so that their days can be found without reading all their matches.
    player = models.ForeignKey(Player, null=True, on_delete=models.PROTECT, related_name="+", db_index=False)
    bot_version = models.CharField(max_length=10, help_text="The hard bot's version at the deal.")

    class Meta:
        indexes = [models.Index(name="days_played", fields=["player", "-deal"])]


class Practice(models.Model):
    """A match on a past day's cards, which counts for nothing."""

    match = models.OneToOneField(Match, primary_key=True, on_delete=models.CASCADE, related_name="practice")
    deal = models.ForeignKey(DailyDeal, on_delete=models.PROTECT, related_name="+")


class Sharer(models.Model):
    """A player who lets friends and club-mates see their daily results."""

    player = models.OneToOneField(Player, primary_key=True, on_delete=models.CASCADE, related_name="+")
