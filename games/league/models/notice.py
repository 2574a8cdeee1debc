import secrets

from django.db import models
from django.urls import reverse

from accounts.models import Player
from games.league.models.club import Club
from games.league.models.event import Series


def new_secret() -> str:
    return secrets.token_hex(16)


class RegularQuerySet(models.QuerySet["Regular"]):
    def hand_over(self, club: Club, old: Player, new: Player) -> None:
        """When two memberships become one. Call it before the old one ends, which deletes its rows."""
        own = self.filter(series__club=club)
        own.filter(player=old, series__in=own.filter(player=new).values("series")).delete()
        own.filter(player=old).update(player=new)


class Regular(models.Model):
    """A member who comes every week, and so is entered for each night of a series."""

    series = models.ForeignKey(Series, on_delete=models.CASCADE, related_name="regulars", db_index=False)
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")

    objects = RegularQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(name="one_regular_a_series", fields=["series", "player"])]

    def __str__(self) -> str:
        return self.player.name


class Subscription(models.Model):
    """One person's address for a private club's calendar. It works while they may see the club."""

    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="subscriptions")
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")
    secret = models.CharField(max_length=32, unique=True, default=new_secret)

    def get_absolute_url(self) -> str:
        return reverse("subscribed_calendar", args=[self.secret])
