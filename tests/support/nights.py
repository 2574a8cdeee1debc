"""A weekly series' nights to come, for tests."""

import icalendar

from games.league.events import schedule, weekly
from games.league.notices import regulars
from games.models import Note


def coming(club):
    return weekly.coming(club.series.get())


def edit_week(club, week, starts_at=None, **changes):
    with schedule.stored(weekly.find_night(club.series.get(), week), club.founder) as night:
        schedule.edit(night, club.founder, starts_at, **changes)
    return night


def cancel_week(club, week):
    with schedule.stored(weekly.find_night(club.series.get(), week), club.founder) as night:
        schedule.cancel(night, club.founder)
    return night


def come_every_week(club, *players):
    for player in players:
        regulars.choose(club.series.get(), club.member(player), player, comes=True)


def notes_of(player):
    return list(Note.objects.filter(player=player).order_by("pk").values_list("text", flat=True))


def calendar_entries(response):
    assert response.status_code == 200
    return icalendar.Calendar.from_ical(response.content).walk("VEVENT")
