from django.db import models

from accounts.models import Player
from games.league.models.event import Event
from games.league.points.scoring import Totals


class Entrant(models.Model):
    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="entrants", db_index=False)
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")
    withdrawn = models.BooleanField(default=False, help_text="They will not be seated. Their results stay.")
    removed = models.BooleanField(default=False, help_text="An organiser withdrew them.")
    sitting_out = models.BooleanField(default=False)
    ready_for = models.PositiveSmallIntegerField(
        default=0, help_text="The last game that they were ready for."
    )
    unranked = models.BooleanField(default=False, help_text="The same person played under another name too.")
    in_the_hall = models.BooleanField(default=False, help_text="They are there, for games with real cards.")
    # In a knockout, from its first game on.
    seed = models.PositiveSmallIntegerField(null=True)
    reached = models.PositiveSmallIntegerField(default=0, help_text="The last game that they were due in.")
    absent = models.BooleanField(default=False, help_text="They missed that game, or its replay.")
    # Their Totals, recomputed whenever one of their results changes. Adjustments are in the points.
    points = models.IntegerField(default=0)
    wins = models.PositiveSmallIntegerField(default=0)
    played = models.PositiveSmallIntegerField(default=0)
    score = models.PositiveIntegerField(default=0)
    voided = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_entry_an_event", fields=["event", "player"])]

    def __str__(self) -> str:
        return self.player.name

    @property
    def totals(self) -> Totals:
        return Totals(self.points, self.wins, self.played, self.score, self.voided)

    def take_progress(self, other: "Entrant") -> None:
        """As two lines become one: the higher seed, and the further game. The caller saves it."""
        self.seed = min(filter(None, (self.seed, other.seed)), default=None)
        further = max(self, other, key=lambda line: (line.reached, not line.absent))
        self.reached, self.absent = further.reached, further.absent
