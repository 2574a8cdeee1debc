"""Remembering that a night was changed or cancelled, and telling those who meant to come.

`Event.was` holds the facts that members first knew and that no longer hold, and two more keys:
- "batch" is shared by the nights that one change to all nights reached;
- "undone" is what the organiser can forward once everything has been changed back.
"""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime

from django.utils import timezone

from accounts.models import Player
from games.league.models import Club, Event, Regular
from games.league.notices import wording
from games.league.notices.wording import Facts
from games.live.messaging import notes
from games.notify.jobs import tell
from games.notify.messages import Message, kind

KIND = "change"


@contextmanager
def reporting(event: Event, by: Player | None) -> Iterator[None]:
    """Report what the block changes. Lock the club first, and save the event afterwards."""
    before = wording.facts_of(event)
    yield
    if wording.differing(event, before):
        event.revise()
        report([(event, before)], by)


def report(nights: Sequence[tuple[Event, Facts]], by: Player | None, *, every_night: bool = False) -> None:
    """Each night comes with its facts before the change. Nobody is told twice. Lock the club first."""
    told = {by.pk} if by else set()
    batch = timezone.now().isoformat() if every_night else ""
    for event, before in sorted(nights, key=lambda night: night[0].starts_at):
        if before := wording.differing(event, before):
            text = wording.describe(event, before, every_night=every_night)
            _remember(event, before, text, batch)
            if players := _meaning_to_come(event, every_night) - told:
                # A night of the cup that nobody played is deleted, so the note leads to the club.
                notes.leave(players, text, event.club.get_absolute_url())
                tell(players, KIND, json.dumps([event.pk, event.revision, before, every_night]))
                told |= players


def _remember(event: Event, before: Facts, text: str, batch: str) -> None:
    earlier = wording.differing(event, event.was)
    was = wording.differing(event, before | event.was | {"cancelled": False})
    # "Every week" would be untrue of an earlier change that was to this night alone.
    cancelled = event.state == Event.State.CANCELLED
    if batch and was and (cancelled or "batch" in event.was or not earlier.keys() - before.keys()):
        was["batch"] = batch
    event.was = was or {"undone": text}
    # Someone could still turn up at the old time.
    event.notice_until = max(event.starts_at, wording.former_start(event, was)) + event.length
    event.save(update_fields=["was", "notice_until"])


def _meaning_to_come(event: Event, every_night: bool) -> set[int]:
    """Its entrants, and its regulars, who are entered only once it is the next night."""
    entries = dict(event.entrants.values_list("player", "withdrawn"))
    players = {pk for pk, withdrawn in entries.items() if not withdrawn}
    if event.series_id and not event.seated:
        regulars = Regular.objects.filter(series=event.series_id).values_list("player", flat=True)
        players |= {pk for pk in regulars if every_night or pk not in entries}
    reachable = event.club.members.filter(player__in=players, left_at=None, listed=False)
    return set(reachable.values_list("player", flat=True))


def notice(event: Event) -> str:
    """What pages say about it, until it has passed."""
    now = timezone.now()
    if not event.notice_until or event.notice_until <= now:
        return ""
    if event.state == Event.State.FINISHED and wording.former_start(event, event.was) <= max(
        now, event.starts_at
    ):
        return ""
    return wording.describe(event, event.was, every_night="batch" in event.was)


def earlier_start(event: Event) -> datetime:
    """The earlier of its start and the one that it had."""
    return min(event.starts_at, wording.former_start(event, event.was))


def to_forward(event: Event) -> str:
    """Whoever was sent a change must also hear that it was changed back."""
    return notice(event) or (event.was.get("undone", "") if event.state == Event.State.SCHEDULED else "")


def noticed(club: Club) -> list[Event]:
    """The nights that its page has a notice about, with the first standing for a whole batch."""
    found: dict[object, Event] = {}
    for event in club.events.filter(notice_until__gt=timezone.now()).order_by("starts_at", "pk"):
        if notice(event):
            found.setdefault(event.was.get("batch", event.pk), event)
    return list(found.values())


@kind(KIND, "An event is changed or cancelled", order=41)
def change_message(about: str, player: Player) -> Message | None:
    pk, _, before, every_night = json.loads(about)
    event = Event.objects.filter(pk=pk).select_related("club").first()
    if not (event and event.notice_until and event.club.member(player)):
        return None
    if not (text := wording.describe(event, before, every_night=every_night)):
        return None
    what = "is cancelled" if event.state == Event.State.CANCELLED else "has changed"
    # An organiser's own "{time}" must not be taken for the placeholder.
    body = text.replace("{time}", "{ time }")
    return Message(f"{event.name} {what}", body, event.get_absolute_url(), event.notice_until)
