"""Clubs and events for tests, and a hand on the clock that runs them."""

import csv
import io
from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from accounts.models import Player
from games import live
from games.engine import DURBAN
from games.league.events import entries, running, schedule, states
from games.league.membership import clubs, members
from games.league.models import Event
from games.league.points import results
from games.models import Entry, Match
from games.models.outage import Heartbeat, Outage
from games.standings import count_match
from tests.factories import make_player

EVENT_TIMES = ("starts_at", "since", "deadline", "due_at", "shown_at", "resumed_at")
TIMES = {
    Event: EVENT_TIMES,
    Heartbeat: ("at",),
    Outage: ("began", "ended"),
    Player: ("seen_at",),
    Match: ("ended_at",),
}


def shift(times, **length):
    """Move these stored times back, as if that much time had passed."""
    passed = timedelta(**length)
    for model, names in times.items():
        model.objects.update(**{name: F(name) - passed for name in names})
    if Match in times:
        Entry.objects.update(at=F("at") - passed.total_seconds())


def make_club(founder=None, *others, name="Berea Eights", **settings):
    club = clubs.found(founder or make_player(), name, **{"options": DURBAN.options(), **settings})
    for player in others:
        members.join(club, player, club.invitation)
    return club


def make_event(club, *entrants, starts_in=timedelta(hours=1), **plan):
    plan = {"name": "Card night", "options": club.options, **plan}
    event = schedule.create(club, club.founder, plan.pop("starts_at", timezone.now() + starts_in), **plan)
    for player in entrants:
        entries.enter(event, player, club.invitation)
    return event


def started(players, club=None, **plan):
    """An event whose first game has been dealt. `players` is a list, or how many to make."""
    players = [make_player() for _ in range(players)] if isinstance(players, int) else players
    event = make_event(club or make_club(), *players, **plan)
    states.start_now(event, event.club.founder)
    return sweep(event)


def sweep(event):
    """Do what the workers would, until nothing more is due at once."""
    for _ in range(3):
        if due := Event.objects.filter(pk=event.pk, due_at__lte=timezone.now()).first():
            list(running.advance(due))
        for pk in Match.objects.filter(sequence=None).exclude(ended_at=None).values_list("pk", flat=True):
            count_match(pk)
    if Event.objects.filter(pk=event.pk).exists():
        event.refresh_from_db()
    return event


def wait(event, **time):
    """As if that much time had passed for this event."""
    passed = timedelta(**time)
    Event.objects.filter(pk=event.pk).update(
        **{name: F(name) - passed for name in ("since", "deadline", "due_at", "shown_at")}
    )
    return sweep(event)


def tables_in_play(event):
    return list(event.tables.filter(counted=False))


def play_table(table, places=None):
    """Bots play it out. `places` then overwrites the result: it maps players to (place, score)."""
    live.play_out(table.match)
    count_match(table.match_id)
    if places:
        for player, (place, score) in places.items():
            table.match.participants.filter(player=player).update(place=place, score=score)
        results.record(table.match)


def play_game(event, places=None):
    for table in tables_in_play(event):
        play_table(table, places)
    return sweep(event)


def play_event(event, places=None):
    while not event.over:
        assert event.state == "playing"
        play_game(event, places)
    return event


def in_order(*players):
    """For `places`: they finish as given."""
    return {player: (place, 10 * place) for place, player in enumerate(players, 1)}


def seated(event, game=None):
    """The players at each of a game's tables."""
    tables = event.tables.filter(game=game or event.seated)
    return [{seat.entrant.player for seat in table.seats.all()} for table in tables]


def read_csv(response):
    assert response.status_code == 200
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))
