from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

from accounts.models import Player
from accounts.spelling import skeleton, tidy

DETAILS_LENGTH = 500


class RefusedWord(models.Model):
    """A word or phrase that no new name may have in it."""

    word = models.CharField(
        max_length=40,
        help_text="Matched as a whole word, in any case and with any accents. List each form of it.",
    )
    skeleton = models.CharField(max_length=750, unique=True, editable=False)

    def __str__(self) -> str:
        return self.word

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.word = tidy(self.word)
        self.skeleton = skeleton(self.word)
        super().save(*args, **kwargs)

    def clean(self) -> None:
        if self.word and not skeleton(self.word):
            raise ValidationError({"word": "A word needs a letter or a digit."})
        if RefusedWord.objects.filter(skeleton=skeleton(self.word)).exclude(pk=self.pk).exists():
            raise ValidationError({"word": "The list already covers that word."})


class Report(models.Model):
    """One player's complaint about a player or a club."""

    class Reason(models.TextChoices):
        NAME = "name", "A rude or hateful name or text"
        POSING = "posing", "Posing as someone else"
        CHEATING = "cheating", "Cheating"
        PESTERING = "pestering", "Pestering, or spoiling games"
        OTHER = "other", "Something else"

    class Outcome(models.TextChoices):
        RENAMED = "renamed"
        BANNED = "banned"
        DISMISSED = "dismissed"

    reporter = models.ForeignKey(Player, null=True, on_delete=models.SET_NULL, related_name="+")
    player = models.ForeignKey(Player, null=True, on_delete=models.CASCADE, related_name="+")
    club = models.ForeignKey("league.Club", null=True, on_delete=models.CASCADE, related_name="+")
    # A guest can change their name before staff look.
    name_then = models.CharField("name at the time", max_length=150)
    page = models.CharField(max_length=200, help_text="The path of the page that it was made from.")
    reason = models.CharField(max_length=10, choices=Reason)
    details = models.TextField(max_length=DETAILS_LENGTH, blank=True)
    made_at = models.DateTimeField(default=timezone.now)
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)
    closed_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        default_permissions = ["view", "change"]
        constraints = [
            models.CheckConstraint(
                name="report_is_of_player_or_club", condition=models.Q(player=None) ^ models.Q(club=None)
            ),
            *(
                models.UniqueConstraint(
                    name=f"one_open_report_a_{subject}",
                    fields=["reporter", subject],
                    condition=models.Q(closed_at=None),
                )
                for subject in ("player", "club")
            ),
        ]

    def __str__(self) -> str:
        # It names nobody, because the admin's log keeps it after an account is deleted.
        return f"Report {self.pk}"

    @property
    def subject(self) -> Any:
        return self.player or self.club
