from django.db import models

from accounts.models import Player
from games.engine import Rules

RULES_NAME_LENGTH = 24


class HouseRules(models.Model):
    """Rules that a player saved under a name. A room or club copies them, so editing changes neither."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="house_rules")
    name = models.CharField(max_length=RULES_NAME_LENGTH)
    options = models.JSONField(help_text="The preset and every option.")

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "house rules"

    def __str__(self) -> str:
        return self.name

    @property
    def rules(self) -> Rules:
        return Rules.from_options(self.options)

    @property
    def key(self) -> str:
        """The value that chooses them in a form."""
        return f"saved-{self.pk}"
