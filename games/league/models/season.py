from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from games.league.models.club import TITLE_LENGTH, Club
from games.league.models.event import Event
from games.league.points.scoring import Night, SeasonTotals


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
    # The ids of the events in its table, in order; none until it has been tallied.
    counted_events = models.JSONField(null=True, editable=False)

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


class CountingPoints(models.Manager["CarriedPoints"]):
    def get_queryset(self) -> models.QuerySet["CarriedPoints"]:
        return super().get_queryset().filter(replaced_by=None)


class CarriedPoints(models.Model):
    """A player's points from a season's table that was kept elsewhere."""

    season = models.ForeignKey(Season, on_delete=models.CASCADE, related_name="carried")
    player = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="+")
    points = models.IntegerField()
    replaced_by = models.ForeignKey("Import", null=True, on_delete=models.CASCADE, related_name="+")

    # The first is the default, so `season.carried` leaves out those that are kept only for an undo.
    counting = CountingPoints()
    objects = models.Manager["CarriedPoints"]()

    class Meta:
        verbose_name_plural = "carried points"

    def __str__(self) -> str:
        return f"{self.player.name}: {self.points}"


class SeasonLine(models.Model):
    """A player's line in a season's table. Only tally.py writes these."""

    season = models.ForeignKey(Season, on_delete=models.CASCADE, related_name="lines", db_index=False)
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")
    position = models.PositiveIntegerField(help_text="From 0. Unlike a rank, it is never shared.")
    rank = models.PositiveIntegerField()
    points = models.IntegerField(help_text="With those carried and adjusted.")
    carried = models.IntegerField(default=0)
    adjusted = models.IntegerField(default=0)
    won = models.PositiveIntegerField()
    played = models.PositiveIntegerField()
    results = models.JSONField(help_text="A Night for each event that they played.")

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_line_a_season", fields=["season", "player"]),
            models.UniqueConstraint(name="one_line_a_position", fields=["season", "position"]),
        ]

    def __str__(self) -> str:
        return self.player.name

    @property
    def totals(self) -> SeasonTotals:
        return SeasonTotals(self.points, self.won, self.played)

    @property
    def nights(self) -> list[Night]:
        return [Night(*night) for night in self.results]


class Trophy(models.Model):
    """First place in an event or in a season."""

    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="trophies")
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")
    event = models.ForeignKey(Event, null=True, on_delete=models.CASCADE, related_name="trophies")
    season = models.ForeignKey(Season, null=True, on_delete=models.CASCADE, related_name="trophies")
    day = models.DateField(default=timezone.localdate)
    kind = models.CharField(max_length=12, blank=True, help_text="Set if its event’s format has its own.")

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


class FormerTrophy(models.Model):
    """One that a changed result took away. Undoing the change gives it back, even to someone who has gone."""

    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")
    event = models.ForeignKey(Event, null=True, on_delete=models.CASCADE, related_name="former_trophies")
    season = models.ForeignKey(Season, null=True, on_delete=models.CASCADE, related_name="former_trophies")

    class Meta:
        verbose_name_plural = "former trophies"

    def __str__(self) -> str:
        return str(self.event or self.season)
