from django.db import models

from games.league.models.club import Member
from games.league.models.event import Event


class SheetSeat(models.Model):
    """A name on an event's printed sheet. It is only a plan: nothing counts until results are typed in."""

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="sheet_seats")
    game = models.PositiveSmallIntegerField()
    table = models.PositiveSmallIntegerField()
    side = models.PositiveSmallIntegerField(null=True, help_text="0 or 1, where they play as partners.")
    member = models.ForeignKey(Member, on_delete=models.CASCADE, related_name="sheet_seats")

    class Meta:
        ordering = ["game", "table", "pk"]

    def __str__(self) -> str:
        return f"Game {self.game}, table {self.table}"
