from django.db import models

from games.league.models.club import Member
from games.league.models.event import Event


class SheetSeat(models.Model):
    """A name on an event's printed sheet. It is only a plan: nothing counts until results are typed in."""

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="sheet_seats")
    game = models.PositiveSmallIntegerField()
    table = models.PositiveSmallIntegerField()
    member = models.ForeignKey(Member, on_delete=models.CASCADE, related_name="sheet_seats")

    class Meta:
        ordering = ["game", "table", "pk"]

    def __str__(self) -> str:
        return f"Game {self.game}, table {self.table}"
