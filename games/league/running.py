"""The sweep that runs events. All that it needs is stored, so any worker may take any step."""

import logging
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from games import live
from games.league import dealing, schedule, seasons, updates
from games.league.locking import changing
from games.league.models import Event
from games.live import database, topics
from games.models import Match
from games.models.outage import outages_since
from games.refusals import Refused

logger = logging.getLogger(__name__)

State = Event.State

BREAK = timedelta(minutes=1)
# After an outage nobody has been seen, so pages get this long to come back before a game is seated.
RECONNECTING = timedelta(seconds=30)
# This long after the cap, the event goes on without a table whose match cannot be finished.
GIVE_UP = timedelta(minutes=2)
RETRY = timedelta(seconds=15)
# The most events, and tables at a cap, that one round takes on. The other chores wait for it.
EVENTS_A_ROUND = TABLES_A_ROUND = 20


def sweep() -> None:
    """A chore."""
    due = Event.objects.filter(due_at__lte=timezone.now()).select_related("club").order_by("due_at")
    for event in due[:EVENTS_A_ROUND]:
        try:
            # Another worker may have deleted it.
            with suppress(Refused):
                advance(event)
        except database.AWAY:
            raise
        except Exception:
            logger.exception("Event %s could not go on", event.pk)
            Event.objects.filter(pk=event.pk).update(due_at=timezone.now() + RETRY)
    seasons.finish_due()


def advance(event: Event) -> None:
    """Do whatever is due. The slow steps come between the transactions, and each is safe to repeat."""
    with changing(event.club, event):
        seat = _step(event)
    if seat:
        seat_game(event)
    if event.state == State.PLAYING:
        _tend_tables(event)


def _step(event: Event) -> bool:
    """Move the event on, as far as seating a game. True if one is to be seated now."""
    now, before = timezone.now(), event.state
    if event.state == State.SCHEDULED:
        if now > event.deadline + schedule.MISSED_BY:
            return _call_off(event, "The site was down when it should have started.")
        if now >= event.deadline:
            schedule.start(event)
        elif now >= event.deadline - updates.NOTICE:
            schedule.announce(event)
    if event.state == State.PLAYING:
        tables = event.tables.filter(game=event.seated)
        if tables.filter(match=None).exists():
            # It stays due until every table has been dealt.
            return False
        if not tables.filter(counted=False).exists() or now > event.runs_out_at() + GIVE_UP:
            _end_game(event)
    if event.state in (State.WAITING, State.BREAK) and not outages_since(now - RECONNECTING):
        present = dealing.to_seat(event)
        time_is_up = timezone.now() >= event.runs_out_at()
        if present.count() >= _fewest(event):
            if event.state == State.WAITING or time_is_up or not present.filter(ready_for__lte=event.seated):
                return True
        elif time_is_up and event.state == State.BREAK:
            schedule.enter_state(event, State.WAITING, schedule.WAIT)
        elif time_is_up:
            return _call_off(event, "Too few players were here.")
    updates.store(event, show=event.state != before and not event.over)
    return False


def _end_game(event: Event) -> None:
    if event.games_to_come:
        schedule.enter_state(event, State.BREAK, BREAK * settings.PACE)
    else:
        schedule.end(event)


def _call_off(event: Event, note: str) -> bool:
    schedule.end(event, note)
    if event.club.of_the_site and not event.seated:
        topics.publish(event.topic)
        Event.objects.filter(pk=event.pk).delete()
    return False


def seat_game(event: Event) -> None:
    """Store the tables of the next game of an event that is waiting or in a break."""

    def basis() -> tuple[object, ...]:
        entrants = [(entrant.pk, entrant.totals) for entrant in dealing.to_seat(event)]
        return event.state, event.seated, event.games, entrants

    before, entrants = basis(), list(dealing.to_seat(event))
    if len(entrants) < _fewest(event) or event.state not in (State.WAITING, State.BREAK):
        return
    tables = dealing.arrange(event, entrants)
    with changing(event.club, event):
        # If anything changed during the search, the event is still due, and the next round tries again.
        if basis() == before:
            event.seated += 1
            dealing.store_game(event, tables)
            seasons.open_for(event.club, event.day)
            schedule.enter_state(event, State.PLAYING, timedelta(minutes=event.cap))


def _tend_tables(event: Event) -> None:
    if event.tables.filter(match=None).exists():
        dealing.deal_tables(event)
        with changing(event.club, event):
            # The players are leaving for their tables, so the event's page is shown a little later.
            event.shown_at, event.unshown = timezone.now(), True
            updates.store(event, show=False)
    elif timezone.now() >= event.runs_out_at():
        in_play = event.tables.filter(game=event.seated, counted=False).values("match")
        # In any order, so that one that fails does not keep the rest from their turn.
        for match in Match.objects.filter(pk__in=in_play, ended_at=None).order_by("?")[:TABLES_A_ROUND]:
            live.finish(match)


def _fewest(event: Event) -> int:
    return 1 if event.bots else 2
