from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from games.league.models.club import TITLE_LENGTH, Club
from games.league.models.event import Event


class Season(models.Model):
    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="seasons", editable=False)
    name = models.CharField(max_length=TITLE_LENGTH)
    first_day = models.DateField()
    last_day = models.DateField()
    best = models.PositiveSmallIntegerField(
        "events that count", null=True, blank=True, help_text="Each player’s best this many. Empty for all."
    )
    # When the sweep should finish it; none once it has.
    due_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        indexes = [
            models.Index(name="due_seasons", fields=["due_at"], condition=models.Q(due_at__isnull=False))
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.pk])

    @property
    def finished(self) -> bool:
        return self.due_at is None

    @property
    def events(self) -> models.QuerySet[Event]:
        return Event.objects.filter(club=self.club_id, day__range=(self.first_day, self.last_day))


class Trophy(models.Model):
    """First place in an event or in a season."""

    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="trophies")
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")
    event = models.ForeignKey(Event, null=True, on_delete=models.CASCADE, related_name="trophies")
    season = models.ForeignKey(Season, null=True, on_delete=models.CASCADE, related_name="trophies")
    day = models.DateField(default=timezone.localdate)

    class Meta:
        verbose_name_plural = "trophies"
        ordering = ["-day", "-pk"]
        constraints = [
            models.UniqueConstraint(name="one_trophy_an_event", fields=["event", "player"]),
            models.UniqueConstraint(name="one_trophy_a_season", fields=["season", "player"]),
        ]

    def __str__(self) -> str:
        return str(self.won_in)

    @property
    def won_in(self) -> Event | Season | None:
        return self.event or self.season
