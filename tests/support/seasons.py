from datetime import timedelta

from django.utils import timezone

from games.league.points import seasons

DAY = timedelta(days=1)


def finish_season(club):
    """Moves the club's events into the past, and ends its season just after them."""
    today, season = timezone.localdate(), club.seasons.earliest("first_day")
    club.seasons.exclude(pk=season.pk).delete()
    club.events.update(day=today - 2 * DAY)
    seasons.edit(season, club.founder, season.name, today - 30 * DAY, today - DAY, season.best)
    seasons.finish_due()
    season.refresh_from_db()
    return season
