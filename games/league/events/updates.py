"""Telling an event's pages that it has changed, and the sweep when to look. Lock the club first."""

from datetime import datetime, timedelta

from django.utils import timezone

from accounts.models import Player
from games.league.models import Event
from games.live.messaging import alerts, notes, topics

# How long before the start `event_starting` is sent.
NOTICE = timedelta(minutes=10)
# Nothing signals that a player has come or gone, so an event that waits for players looks this often.
LOOK_AGAIN = timedelta(seconds=3)
# A larger field changes more often. Its pages hear of that in batches, so they cost no more to keep open.
GAP_AN_ENTRANT = timedelta(seconds=1 / 14)


def changed(event: Event) -> None:
    """Someone entered, got ready or finished a match. The sweep acts on it, and shows it."""
    event.unshown, event.due_at = True, timezone.now()
    event.save(update_fields=["unshown", "due_at"])


def store(event: Event, *, show: bool = True) -> None:
    """Save the event with the time of the sweep's next look. `show` has open pages load it at once."""
    now = timezone.now()
    show_at = event.shown_at + GAP_AN_ENTRANT * event.entrants.count() if event.unshown else None
    if show or (show_at and show_at <= now):
        event.shown_at, event.unshown, show_at = now, False, None
        topics.publish(event.topic)
    if show:
        topics.publish(event.club.topic)
    # Showing a change is not acting on it, so the sweep looks at a running event at once.
    next_look = now if show and event.running else _next_look(event, now)
    event.due_at = min(filter(None, (show_at, next_look)), default=None)
    event.save()


def alert_entrants(event: Event) -> None:
    alerts.changed(list(event.entrants.values_list("player", flat=True)))


def leave_note(event: Event, text: str, by: Player | None = None) -> None:
    """For its entrants to read whenever they next come, other than the one who made the change."""
    entrants = event.entrants.filter(withdrawn=False).exclude(player=by)
    if entered := list(entrants.values_list("player", flat=True)):
        # A night of the cup that nobody played is deleted, so the note leads to the club.
        notes.leave(entered, text, event.club.get_absolute_url())


def _next_look(event: Event, now: datetime) -> datetime | None:
    if event.state == Event.State.PLAYING:
        # After an outage the cap comes nearer when players return, which nothing signals.
        return min(event.runs_out_at(), max(event.deadline, now + LOOK_AGAIN))
    # Entering makes an event due, so one with no entrants need not look for them.
    if event.running and not event.entrants.exists():
        return event.runs_out_at()
    if event.running:
        return min(event.runs_out_at(), now + LOOK_AGAIN)
    if event.over:
        return None
    return event.deadline if event.reminded else event.deadline - NOTICE
