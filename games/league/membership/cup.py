"""The site's own club, and its Friday cup."""

from calendar import FRIDAY
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from games.engine import DURBAN
from games.league.events import schedule
from games.league.events.weekly import WEEK
from games.league.models import Club
from games.league.models.club import USUAL_START
from games.league.models.event import SiteZone
from games.league.points import seasons

SLUG = "durban-league"


def next_friday_evening(club: Club) -> datetime:
    now = timezone.now()
    today = club.day_of(now)
    friday = today + timedelta(days=(FRIDAY - today.weekday()) % 7)
    return club.moment(friday if club.moment(friday, USUAL_START) > now else friday + WEEK, USUAL_START)


@transaction.atomic
def found() -> Club:
    """A site gets its club once, so a cup that staff have stopped stays stopped."""
    SiteZone.objects.get_or_create(pk=1, defaults={"name": settings.TIME_ZONE})
    usual = {
        "slug": SLUG,
        "name": "Durban League",
        "about": "The site’s own club. Everyone is welcome at its Friday Cup.",
        "options": DURBAN.options(),
        "open": True,
    }
    club, new = Club.objects.get_or_create(of_the_site=True, defaults=usual)
    if new:
        plan = {"name": "The Friday Cup", "options": club.options, "timer": 15, "games": 3, "bots": True}
        schedule.add(club, next_friday_evening(club), weekly=True, **plan)
        seasons.open_for(club, club.day_of(timezone.now()))
    return club
