from django.db import models

from accounts.models import Player


class Progress(models.Model):
    """Where a player is in a lesson."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="lessons", db_index=False)
    lesson = models.CharField(max_length=30, help_text="The lesson's slug.")
    frame = models.PositiveSmallIntegerField()
    finished = models.BooleanField(help_text="It stays so if the lesson is taken again.")

    class Meta:
        verbose_name_plural = "progress"
        constraints = [
            models.UniqueConstraint(name="one_place_a_player_a_lesson", fields=["player", "lesson"])
        ]
