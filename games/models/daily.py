from django.db import models


class DailyDeal(models.Model):
    """The match that everyone gets on one day. It is drawn when the day's first player sits down, so a
    future day's seed does not exist."""

    day = models.DateField(primary_key=True)
    seed = models.CharField(max_length=64, editable=False)
    # Stored, so that a better bot in a later release does not move an earlier day's par.
    par = models.JSONField(help_text="What the hard bot scores in the player's seat, round by round.")

    def __str__(self) -> str:
        return self.day.isoformat()
