"""What changed about a night, in words. Times are the club's, since the words get forwarded."""

from datetime import UTC, datetime
from typing import Any, TypeAlias

from django.utils import dateformat

from games.league.models import Event

# Some of a night's time, place and kind, and whether it is cancelled, in a form that JSON can hold.
Facts: TypeAlias = dict[str, Any]

KINDS = {False: "online", True: "a hall with real cards"}


def facts_of(event: Event) -> Facts:
    return {
        "start": event.starts_at.astimezone(UTC).isoformat(),
        "place": event.place,
        "in_hall": event.in_hall,
        "cancelled": event.state == Event.State.CANCELLED,
    }


def differing(event: Event, before: Facts) -> Facts:
    """Those of the facts that no longer hold."""
    return {name: before[name] for name, now in facts_of(event).items() if before.get(name, now) != now}


def former_start(event: Event, before: Facts) -> datetime:
    return datetime.fromisoformat(before["start"]) if "start" in before else event.starts_at


def describe(event: Event, before: Facts, *, every_night: bool = False) -> str:
    """How it differs from `before`, or "" if it does not."""
    before = differing(event, before)
    if not before:
        return ""
    night = f"{event.name} on {_local(event, former_start(event, before), 'D j M')}"
    if event.state == Event.State.CANCELLED:
        return f"{night} is cancelled." + " So are all its later nights." * every_night
    if "cancelled" in before:
        return f"{event.name} on {_local(event, event.starts_at, 'D j M')} is back on."
    changes = []
    if "start" in before:
        changes.append(_time(event, former_start(event, before)))
    if "place" in before:
        changes.append(_place(before["place"], event.place))
    if "in_hall" in before:
        changes.append(f"from {KINDS[before['in_hall']]} to {KINDS[event.in_hall]}")
    return f"{night} has changed: {'; '.join(changes)}." + " The same goes for every week." * every_night


def _time(event: Event, was: datetime) -> str:
    style = "H:i" if event.club.day_of(was) == event.club.day_of(event.starts_at) else r"D j M \a\t H:i"
    return f"the time from {_local(event, was, style)} to {_local(event, event.starts_at, f'{style} T')}"


def _place(was: str, now: str) -> str:
    if not was:
        return f"the place is now “{now}”"
    return f"the place from “{was}” to “{now}”" if now else f"the place is no longer “{was}”"


def _local(event: Event, moment: datetime, style: str) -> str:
    return dateformat.format(moment.astimezone(event.club.zone), style)
