"""Weekly series: their nights to come, and pausing when nobody does.

A series stores its next night, and any later one that an organiser has changed. The rest are worked out when
they are asked for, so that an idle club has one event for the sweep to visit.
"""

from datetime import UTC, date, datetime, timedelta
from itertools import count, islice
from typing import Any

from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from games.league.events import updates
from games.league.locking import organising
from games.league.models import Club, Event, Series
from games.league.signals import night_is_next
from games.live.messaging import notes, topics
from games.refusals import Refused

State = Event.State

WEEK = timedelta(days=7)
# An event whose start the server missed by more than this is cancelled.
MISSED_BY = timedelta(minutes=30)
# A series counts as one.
MOST_SCHEDULED = 50
NIGHTS_AHEAD = 8
# A series pauses when nobody has come to this many nights in a row.
PAUSE_AFTER = 4


def usual_day(series: Series, week: int) -> date:
    return series.night + (week - series.week) * WEEK


def usual_night(series: Series, week: int) -> Event:
    """That week's night as the series has it, not saved."""
    starts_at = series.club.moment(usual_day(series, week), series.at)
    night = new_night(series.club, starts_at, series.plan())
    night.series, night.week, night.uid = series, week, f"{series.pk}-{week}"
    night.revision, night.revised_at = series.revision, series.revised_at
    return night


def new_night(club: Club, starts_at: datetime, plan: dict[str, Any]) -> Event:
    starts_at = starts_at.astimezone(UTC)
    night = Event(club=club, starts_at=starts_at, deadline=starts_at, day=club.day_of(starts_at), **plan)
    night.fit_format()
    return night


def store_new(night: Event) -> Event:
    night.save()
    topics.publish(night.club.topic)
    updates.store(night, show=False)
    return night


def coming(series: Series) -> list[Event]:
    """Its next eight nights, cancelled or not, and any stored beyond them. The others have no `pk`."""
    now = timezone.now()
    ahead = series.club.events.filter(series=series, starts_at__gt=now, state=State.CANCELLED)
    nights = list(ahead | series.club.events.filter(series=series, state=State.SCHEDULED))
    if not series.paused:
        taken = set(series.events.filter(week__gt=series.week).values_list("week", flat=True))
        usual = (usual_night(series, week) for week in count(series.week + 1) if week not in taken)
        nights += islice((night for night in usual if night.starts_at > now), NIGHTS_AHEAD)
    nights.sort(key=lambda night: (night.starts_at, night.week))
    return [night for number, night in enumerate(nights) if number < NIGHTS_AHEAD or night.pk]


def find_night(series: Series, week: int) -> Event:
    """The stored night of that week, or else the usual one if it is among the next eight."""
    stored = series.club.events.filter(series=series, week=week).order_by("pk").last()
    if night := stored or next((night for night in coming(series) if night.week == week), None):
        return night
    raise Refused("That night is not one of the next eight.")


def add_next_night(event: Event) -> None:
    """Call it as a night stops being scheduled."""
    if event.series:
        event.series.club = event.club
        keep_going(event.series, timezone.now() - MISSED_BY, without=event)


def keep_going(series: Series, earliest: datetime, without: Event | None = None) -> None:
    """Store nights until none that is left unstored comes before a scheduled one. Lock the club first."""
    ahead = series.club.events.filter(Q(state=State.SCHEDULED) | Q(week__gt=series.week), series=series)
    stored = list(ahead.order_by("starts_at", "week"))
    first = next((night for night in stored if night.state == State.SCHEDULED and night != without), None)
    if not series.paused:
        taken = {night.week for night in stored}
        while (night := usual_night(series, series.week + 1)).starts_at <= (first or night).starts_at:
            series.week, series.night = night.week, series.night + WEEK
            if night.week not in taken and night.starts_at >= earliest:
                first = store_new(night)
        series.save(update_fields=["week", "night"])
    if first:
        night_is_next.send(Event, event=first)


def count_unattended(event: Event) -> None:
    """A night counts as unattended from its start, until someone is there. The site's cup never pauses."""
    if (series := event.series) and not event.club.of_the_site:
        series.unattended += 1
        series.paused = series.unattended >= PAUSE_AFTER
        series.save(update_fields=["unattended", "paused"])


def count_attended(event: Event) -> None:
    if (series := event.series) and series.unattended:
        _revive(series)


def resume(series: Series, by: Player) -> None:
    with organising(series.club, by, series):
        if series.paused:
            check_room_for_another(series.club)
            _revive(series)


def _revive(series: Series) -> None:
    was_paused, series.unattended, series.paused = series.paused, 0, False
    series.save(update_fields=["unattended", "paused"])
    if was_paused:
        keep_going(series, timezone.now())
        topics.publish(series.club.topic)


def tell_if_paused(event: Event) -> None:
    if (series := event.series) and series.paused:
        text = f"Nobody came to {series.name} for {PAUSE_AFTER} weeks, so it is paused. You can resume it."
        notes.leave(event.club.organiser_ids(), text, event.club.get_absolute_url())


def check_room_for_another(club: Club) -> None:
    single = club.events.filter(state=State.SCHEDULED, series=None)
    if single.count() + club.series.filter(paused=False).count() >= MOST_SCHEDULED:
        raise Refused(f"A club can have {MOST_SCHEDULED} events to come. Cancel one first.")
