"""Opening, changing and finishing seasons."""

from contextlib import suppress
from datetime import date, datetime, timedelta

from django.db.models import Max, Min
from django.utils import timezone

from accounts.models import Player
from games.league.locking import changing, organising
from games.league.models import Club, Event, Season
from games.league.points import tally
from games.refusals import Refused

ONE_DAY = timedelta(days=1)
MOST_YEARS = 3
QUARTERS = ("January to March", "April to June", "July to September", "October to December")
BATCH = 50


def holding(club: Club, day: date) -> Season | None:
    return club.seasons.filter(first_day__lte=day, last_day__gte=day).first()


def open_for(club: Club, day: date) -> Season:
    """The season that holds this day, or a new one: what is free of its quarter. Lock the club first."""
    if season := holding(club, day):
        return season
    quarter = (day.month - 1) // 3
    first = date(day.year, 3 * quarter + 1, 1)
    last = (first + 95 * ONE_DAY).replace(day=1) - ONE_DAY
    name = f"{QUARTERS[quarter]} {day.year}"
    before = club.seasons.filter(last_day__range=(first, day)).aggregate(day=Max("last_day"))["day"]
    after = club.seasons.filter(first_day__range=(day, last)).aggregate(day=Min("first_day"))["day"]
    if before or after:
        first, last = before + ONE_DAY if before else first, after - ONE_DAY if after else last
        name = f"From {first.day} {first:%B %Y}"
    season = club.seasons.create(name=name, first_day=first, last_day=last, due_at=_end(club, last))
    # It may hold events that another season's new dates left out.
    tally.season(season)
    return season


def open_as_of_now(club: Club, day: date) -> Season:
    """As `open_for`, but one that is past is finished at once, and not by the next sweep."""
    season, now = open_for(club, day), timezone.now()
    if season.due_at and season.due_at <= now and not season.events.exclude(state__in=Event.OVER).exists():
        season.due_at = None
        season.save(update_fields=["due_at"])
        tally.season(season)
    return season


def last_year(club: Club) -> Season:
    """Unsaved: what a form suggests for a past season."""
    year = club.day_of(timezone.now()).year - 1
    return Season(club=club, name=str(year), first_day=date(year, 1, 1), last_day=date(year, 12, 31))


def add_past(club: Club, by: Player, name: str, first_day: date, last_day: date) -> Season:
    with organising(club, by):
        season = Season(club=club, name=name, first_day=first_day, last_day=last_day)
        check_dates(season, first_day, last_day)
        season.save()
        tally.season(season)
    return season


def edit(season: Season, by: Player, name: str, first_day: date, last_day: date, best: int | None) -> None:
    club = season.club
    with organising(club, by, season):
        if season.finished and best != season.best:
            raise Refused("This season has ended, so how many events count can’t be changed.")
        check_dates(season, first_day, last_day)
        season.name, season.first_day, season.last_day, season.best = name, first_day, last_day, best
        season.due_at = None if season.finished else _end(club, last_day)
        season.save()
        season.trophies.update(day=last_day)
        tally.season(season)
        open_for(club, club.day_of(timezone.now()))


def check_dates(season: Season, first_day: date, last_day: date) -> None:
    if last_day < first_day:
        raise Refused("A season’s last day can’t be before its first.")
    today = season.club.day_of(timezone.now())
    if season.finished and last_day >= today:
        raise Refused("A past season’s last day must be before today.")
    if last_day - first_day > MOST_YEARS * 366 * ONE_DAY or last_day.year - today.year > MOST_YEARS:
        raise Refused(
            f"A season lasts at most {MOST_YEARS} years, and ends at most {MOST_YEARS} years from now."
        )
    others = season.club.seasons.exclude(pk=season.pk)
    if other := others.filter(first_day__lte=last_day, last_day__gte=first_day).first():
        raise Refused(
            f"That would overlap “{other.name}”, which runs from {other.first_day} to {other.last_day}."
        )


def follow_zone(club: Club) -> None:
    """Seasons end at midnight in the club's zone, which has changed. Lock the club first."""
    for season in club.seasons.exclude(due_at=None):
        season.due_at = _end(club, season.last_day)
        season.save(update_fields=["due_at"])


def finish_due() -> None:
    now = timezone.now()
    for season in Season.objects.filter(due_at__lte=now).select_related("club").order_by("due_at")[:BATCH]:
        with suppress(Refused), changing(season.club, season):
            if season.due_at and season.due_at <= now:
                _finish(season, now)


def _finish(season: Season, now: datetime) -> None:
    if season.events.exclude(state__in=Event.OVER).exists():
        # Its last night has run past midnight.
        season.due_at = now + timedelta(minutes=1)
        season.save(update_fields=["due_at"])
        return
    if season.lines.exists() or season.events.filter(state=Event.State.FINISHED).exists():
        season.due_at = None
        season.save(update_fields=["due_at"])
        tally.season(season)
    else:
        season.delete()
    if not season.club.archived_at:
        open_for(season.club, season.club.day_of(now))


def _end(club: Club, last_day: date) -> datetime:
    return club.moment(last_day + ONE_DAY)
