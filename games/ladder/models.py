from django.db import models

from accounts.models import Player
from games.models import Match


class Win(models.Model):
    """A match in which a player beat a rung by their own moves."""

    match = models.OneToOneField(Match, primary_key=True, on_delete=models.CASCADE, related_name="ladder_win")
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="ladder_wins", db_index=False)
    level = models.CharField(max_length=10, help_text="The rung's bot.")

    class Meta:
        indexes = [models.Index(name="rungs_beaten", fields=["player", "level"])]
