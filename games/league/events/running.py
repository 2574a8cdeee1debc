"""The sweep that runs events. All that it needs is stored, so any worker may take any step."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from games import live
from games.league.events import attendance, dealing, pausing, states, updates, weekly
from games.league.hall import night
from games.league.locking import changing
from games.league.models import Entrant, Event
from games.league.points import seasons
from games.league.points.scoring import Totals
from games.live.messaging import topics
from games.live.worker import database
from games.models import Match
from games.models.outage import LONG_OUTAGE, outages_since
from games.refusals import Refused

logger = logging.getLogger(__name__)

State = Event.State

BREAK = timedelta(minutes=1)
# After a short outage nobody has been seen, so pages get this long to come back before a game is seated.
RECONNECTING = timedelta(seconds=30)
# This long after the cap, the event goes on without a table whose match cannot be finished.
GIVE_UP = timedelta(minutes=2)
RETRY = timedelta(seconds=15)
# The most events, and tables at a cap, that one sweep takes on. Most clubs start at the same hour.
EVENTS_PER_SWEEP, TABLES_PER_SWEEP = 100, 20
# Events that nobody is at are taken a few at a time, so that they delay no night with players.
IDLE_PER_SWEEP = 5


def sweep() -> Iterator[None]:
    """It yields between transactions, so that a large field holds up no other table on the site."""
    _wake_after_outage()
    for event in _due():
        try:
            # Another worker may have deleted it.
            with suppress(Refused):
                yield from advance(event)
        except database.AWAY:
            raise
        except Exception:
            logger.exception("Event %s could not go on", event.pk)
            Event.objects.filter(pk=event.pk).update(due_at=timezone.now() + RETRY)
    seasons.finish_due()


def _wake_after_outage() -> None:
    """Make games in play due now: otherwise they are not due until their cap."""
    now, outage = timezone.now(), attendance.last_interruption()
    if outage and now < outage.return_by():
        unaware = Event.objects.filter(due_at__gt=now, state=State.PLAYING, in_hall=False)
        for pk in unaware.exclude(resumed_at__gte=outage.ended).values_list("pk", flat=True):
            Event.objects.filter(pk=pk).update(due_at=now)


def _due() -> list[Event]:
    """Those with people at them first, then those with entrants, who must be told of the start."""
    now = timezone.now()
    due = Event.objects.filter(due_at__lte=now).select_related("club")
    if not due.exists():
        return []
    entrants = Entrant.objects.filter(event=OuterRef("pk"), withdrawn=False)
    here = entrants.filter(player__seen_at__gte=now - attendance.PRESENT_FOR)
    attended = Q(seated__gt=0) | Q(Exists(here))
    first = list(due.filter(attended).order_by("due_at")[:EVENTS_PER_SWEEP])
    idle = due.exclude(attended).alias(to_tell=Q(reminded=False) & Q(Exists(entrants)))
    return first + list(idle.order_by("-to_tell", "due_at")[:IDLE_PER_SWEEP])


def advance(event: Event) -> Iterator[None]:
    """Do whatever is due. Long steps run outside the club's lock, and each is idempotent."""
    if pausing.attend(event):
        return
    with changing(event.club, event):
        if event.in_hall:
            night.step(event)
            return
        entrants = _step(event)
    yield
    if entrants is not None:
        seat_game(event, entrants)
        yield
    if event.state == State.PLAYING and not event.in_hall:
        yield from _deal_or_cap(event)


def _step(event: Event) -> list[Entrant] | None:
    """Move the event on, as far as seating a game. If one is to be seated now, these are its players."""
    if event.paused:
        return None
    now, before = timezone.now(), event.state
    if event.state == State.SCHEDULED:
        if now > event.deadline + weekly.MISSED_BY:
            updates.leave_note(event, f"{event.name} was cancelled: the site was down at its start.")
            _call_off(event, "The site was down when it should have started.")
            return None
        if now >= event.deadline:
            weekly.count_unattended(event)
            states.start(event)
        elif now >= event.deadline - updates.NOTICE:
            states.remind(event)
    resumed = event.running and _resume(event)
    if event.state == State.PLAYING:
        tables = event.tables.filter(game=event.seated)
        if tables.undealt().exists():
            # It stays due until every table has been dealt.
            return None
        if not tables.filter(counted=False).exists() or now > event.runs_out_at() + GIVE_UP:
            _end_game(event)
    if event.state in (State.WAITING, State.BREAK) and event.decided:
        states.end(event)
    if event.state in (State.WAITING, State.BREAK) and not (
        _waiting_after_outage(event) or pausing.holds(event)
    ):
        present, time_is_up = list(attendance.to_seat(event)), timezone.now() >= event.runs_out_at()
        if present:
            weekly.count_attended(event)
        if event.played_as.enough(len(present), time_is_up=time_is_up):
            all_ready = all(entrant.ready_for > event.seated for entrant in present)
            if event.state == State.WAITING or time_is_up or all_ready:
                return present
        elif attendance.nobody_returned(event):
            _call_off(event, "The site was down, and nobody came back.")
            return None
        elif time_is_up and event.state == State.BREAK:
            states.enter_state(event, State.WAITING, states.WAIT)
        elif time_is_up:
            _call_off(event, "Too few players were here.")
            return None
    updates.store(event, show=(resumed or event.state != before) and not event.over)
    return None


def _resume(event: Event) -> bool:
    """Act once on a long outage: nobody is ready any more, and a break becomes a wait. True if it did."""
    now, outage = timezone.now(), attendance.last_interruption()
    if not outage or now >= outage.return_by() or (event.resumed_at and event.resumed_at >= outage.ended):
        return False
    event.resumed_at = outage.ended
    event.entrants.update(ready_for=0)
    if event.state != State.PLAYING and event.since < outage.ended:
        states.enter_state(event, State.WAITING, outage.return_by() - now)
    event.save(update_fields=["resumed_at"])
    return True


def _waiting_after_outage(event: Event) -> bool:
    """Whether people are still being given time to come back from an outage."""
    recent = outages_since(timezone.now() - RECONNECTING)
    short = any(outage.ended - outage.began < LONG_OUTAGE for outage in recent)
    return short or attendance.waits_until(event) is not None


def _end_game(event: Event) -> None:
    if event.games_to_come:
        states.enter_state(event, State.BREAK, BREAK * settings.PACE)
    else:
        states.end(event)


def _call_off(event: Event, reason: str) -> None:
    states.end(event, reason)
    if event.club.of_the_site and not event.seated:
        topics.publish(event.topic)
        Event.objects.filter(pk=event.pk).delete()


def seat_game(event: Event, entrants: Sequence[Entrant]) -> None:
    """Store the tables of the next game of an event that is waiting or in a break."""

    def basis(players: Iterable[Entrant]) -> tuple[object, ...]:
        field = [(entrant.pk, entrant.totals) for entrant in players]
        return event.state, event.seated, event.games, event.played_as.next_game, field

    before, game = basis(entrants), event.played_as.next_game
    tables = event.played_as.arrange(entrants, game)
    present = attendance.to_seat(event).only("event", *Totals._fields)
    with changing(event.club, event):
        # If anything changed during the search, the event is still due, and the next sweep tries again.
        if basis(present) == before and not (event.in_hall or event.paused):
            event.seated = game
            dealing.store_game(event, tables)
            seasons.open_for(event.club, event.day)
            states.enter_state(event, State.PLAYING, timedelta(minutes=event.cap))


def _deal_or_cap(event: Event) -> Iterator[None]:
    if event.tables.undealt().exists():
        yield from dealing.deal_tables(event)
    elif timezone.now() >= event.runs_out_at():
        in_play = event.tables.filter(game=event.seated, counted=False).values("match")
        # In random order, so that one that keeps failing cannot starve the rest.
        for match in Match.objects.filter(pk__in=in_play, ended_at=None).order_by("?")[:TABLES_PER_SWEEP]:
            live.finish(match)
            yield
