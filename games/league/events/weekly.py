"""Weekly series: adding the next night, and pausing when nobody comes."""

from datetime import UTC, datetime, timedelta
from typing import Any

from django.utils import timezone

from accounts.models import Player
from games.league.events import updates
from games.league.locking import organising
from games.league.models import Club, Event, Series
from games.live.messaging import notes, topics
from games.refusals import Refused

State = Event.State

WEEK = timedelta(days=7)
# An event whose start the server missed by more than this is cancelled.
MISSED_BY = timedelta(minutes=30)
MOST_SCHEDULED = 50
# A series pauses when nobody has come to this many nights in a row.
PAUSE_AFTER = 4


def add_next_night(event: Event) -> None:
    """Call it as a night stops being scheduled."""
    if event.series and not event.series.paused:
        _continue(event.club, event.series, timezone.now() - MISSED_BY)


def count_unattended(event: Event) -> None:
    """A night counts as unattended from its start, until someone is there. The site's cup never pauses."""
    if (series := event.series) and not event.club.of_the_site:
        series.unattended += 1
        series.paused = series.unattended >= PAUSE_AFTER
        series.save(update_fields=["unattended", "paused"])


def count_attended(event: Event) -> None:
    if (series := event.series) and series.unattended:
        _revive(event.club, series)


def resume(series: Series, by: Player) -> None:
    with organising(series.club, by, series):
        if series.paused:
            check_room_for_another(series.club)
            _revive(series.club, series)


def drop(series: Series, by: Player) -> None:
    """End a paused series for good."""
    with organising(series.club, by, series):
        if not series.paused:
            raise Refused("It has been resumed. Cancel its nights from the next one’s page.")
        series.delete()
        topics.publish(series.club.topic)


def _revive(club: Club, series: Series) -> None:
    if series.paused:
        _continue(club, series, timezone.now())
    series.unattended, series.paused = 0, False
    series.save(update_fields=["unattended", "paused"])


def _continue(club: Club, series: Series, earliest: datetime) -> None:
    series.night += WEEK
    while club.moment(series.night, series.at) < earliest:
        series.night += WEEK
    series.save(update_fields=["night"])
    add_night(club, club.moment(series.night, series.at), series, series.plan())


def tell_if_paused(event: Event) -> None:
    if (series := event.series) and series.paused:
        organisers = event.club.members.filter(organiser=True).values_list("player", flat=True)
        text = f"Nobody came to {series.name} for {PAUSE_AFTER} weeks, so it is paused. You can resume it."
        notes.leave(list(organisers), text, event.club.get_absolute_url())


def add_night(club: Club, starts_at: datetime, series: Series | None, plan: dict[str, Any]) -> Event:
    starts_at = starts_at.astimezone(UTC)
    topics.publish(club.topic)
    event = club.events.create(
        series=series, starts_at=starts_at, deadline=starts_at, day=club.day_of(starts_at), **plan
    )
    updates.store(event, show=False)
    return event


def check_room_for_another(club: Club) -> None:
    if club.events.filter(state=State.SCHEDULED).count() >= MOST_SCHEDULED:
        raise Refused(f"A club can have {MOST_SCHEDULED} events to come. Cancel one first.")
