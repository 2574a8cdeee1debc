"""The read-only link to a private club's tables."""

from django.urls import reverse

from accounts.models import Player
from games.league.locking import organising
from games.league.membership.members import moderating
from games.league.models import Club, Event, Season
from games.league.models.notice import new_secret
from games.refusals import Refused


def path(club: Club, table: Event | Season | None = None) -> str:
    """Where it shows this table, or its first page. Empty while the link is off."""
    if not club.tables_secret:
        return ""
    if table is None:
        return reverse("shared_tables", args=[club.tables_secret])
    return reverse(
        "shared_event" if isinstance(table, Event) else "shared_season", args=[club.tables_secret, table.pk]
    )


def replace(club: Club, by: Player, shown: str) -> None:
    """Turn it on, or make a new one. `shown` is the secret that their page had, so a second tap keeps it."""
    with organising(club, by):
        if club.open:
            raise Refused("Anyone can see an open club’s tables already.")
        if shown != (club.tables_secret or ""):
            raise Refused("The link changed after you opened that page. This is how it is now.")
        club.tables_secret = new_secret()
        club.save(update_fields=["tables_secret"])


def turn_off(club: Club, by: Player) -> None:
    with moderating(club, by):
        club.tables_secret = None
        club.save(update_fields=["tables_secret"])
