from django.db import models

from accounts.models import NAME_LENGTH, Player


class Sitter(models.Model):
    """A person or a bot in a place at a table."""

    player = models.ForeignKey(Player, null=True, blank=True, on_delete=models.PROTECT)
    bot_level = models.CharField(max_length=10, blank=True)
    bot_name = models.CharField(max_length=NAME_LENGTH, blank=True)

    class Meta:
        abstract = True
        constraints = [
            models.CheckConstraint(
                name="%(class)s_is_person_or_bot",
                condition=models.Q(player__isnull=True) ^ models.Q(bot_level=""),
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.player.name if self.player else self.bot_name

    @property
    def avatar(self) -> str:
        return self.player.avatar if self.player else f"bot-{self.bot_name}"

    @property
    def is_guest(self) -> bool:
        return self.player is not None and self.player.is_guest

    @property
    def tag(self) -> str:
        """Shown beside the name everywhere, so that nobody can pose as a signed-up player."""
        if self.player is None:
            return "bot"
        return "guest" if self.is_guest else ""

    @property
    def tagged_name(self) -> str:
        """For plain text, which has no other way to show the tag."""
        return f"{self.name} ({self.tag})" if self.tag else self.name
