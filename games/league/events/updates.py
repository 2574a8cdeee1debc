"""After an event changes: refresh its pages, and schedule the sweep's next visit. Lock the club first."""

from datetime import datetime, timedelta

from django.utils import timezone

from accounts.models import Player
from games.league.models import Event
from games.live.messaging import alerts, notes, topics

# How long before the start `event_starting` is sent.
NOTICE = timedelta(minutes=10)
# No signal says that a player has come or gone, so an event that waits for players polls.
POLL = timedelta(seconds=3)
# Refreshes are throttled by this much for each entrant, so that a large event costs no more to keep open.
GAP_PER_ENTRANT = timedelta(seconds=1 / 14)
# A hall night that is still open this long after its start ends with the results that it has.
HALL_OPEN_FOR = timedelta(hours=24)


def changed(event: Event) -> None:
    """Someone entered, got ready or finished a match. The sweep acts on it, and shows it."""
    event.unshown, event.due_at = True, timezone.now()
    event.save(update_fields=["unshown", "due_at"])


def store(event: Event, *, show: bool = True) -> None:
    """Save the event with its next due time. With `show`, open pages refresh at once."""
    now = timezone.now()
    show_at = event.shown_at + GAP_PER_ENTRANT * event.entrants.count() if event.unshown else None
    if show or (show_at and show_at <= now):
        event.shown_at, event.unshown, show_at = now, False, None
        topics.publish(event.topic)
    if show:
        topics.publish(event.club.topic)
    # The change may let a running event move on, so it is due at once.
    next_due = now if show and event.running else _next_due(event, now)
    event.due_at = min(filter(None, (show_at, next_due)), default=None)
    event.save()


def alert_entrants(event: Event) -> None:
    alerts.changed(list(event.entrants.values_list("player", flat=True)))


def leave_note(event: Event, text: str, by: Player | None = None) -> None:
    """For its entrants to read whenever they next come, other than the one who made the change."""
    entrants = event.entrants.filter(withdrawn=False).exclude(player=by)
    if entered := list(entrants.values_list("player", flat=True)):
        # A night of the cup that nobody played is deleted, so the note leads to the club.
        notes.leave(entered, text, event.club.get_absolute_url())


def hall_closes_at(event: Event) -> datetime:
    """A night that was started early closes early too."""
    return (event.reopened_at or min(event.starts_at, event.since)) + HALL_OPEN_FOR


def _next_due(event: Event, now: datetime) -> datetime | None:
    if event.in_hall and not event.over:
        return hall_closes_at(event) if event.running else event.starts_at
    if event.running and event.tables_behind:
        return now
    if event.paused:
        return event.pause_ends_at
    if event.state == Event.State.PLAYING:
        # After an outage the cap comes nearer when players return, which nothing signals.
        return min(event.runs_out_at(), max(event.deadline, now + POLL))
    # Entering makes an event due, so one with no entrants need not look for them.
    if event.running and not event.entrants.exists():
        return event.runs_out_at()
    if event.running:
        return min(event.runs_out_at(), now + POLL)
    if event.over:
        return None
    return event.deadline if event.reminded else event.deadline - NOTICE
