"""A demo club, and events that bots play for its members through the real seating and scoring."""

import secrets
from collections.abc import Sequence
from datetime import datetime, timedelta
from random import Random
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games import live, rooms
from games.engine import DURBAN
from games.league.events import attendance, dealing, entries, running, schedule, states
from games.league.hall import door, night, tables
from games.league.locking import changing
from games.league.membership import cup, members
from games.league.models import Club, Event, Member
from games.league.points import results, scoring, seasons
from games.live.messaging import presence
from games.standings import count_match

SLUG = "demo-club"
NIGHTS = 4
# A server that is running meanwhile must not time anyone out.
TIMER = 60
LISTED = ("Demo Gogo Dlamini", "Demo Mr Naidoo", "Demo Tannie Marie")


@transaction.atomic
def demo_club(organiser: Player) -> Club:
    usual = {
        "name": "Demo Club",
        "about": "Bots play for its members.",
        "options": DURBAN.options(),
        "open": True,
    }
    club, new = Club.objects.get_or_create(slug=SLUG, defaults={**usual, "founder": organiser})
    if new:
        members.admit(club, organiser, organiser=True)
    return club


def listed_members(demo_players: Sequence[Player]) -> list[Player]:
    """The demo club's, with any that were brought in to try an import."""
    listed = Member.objects.filter(club__slug=SLUG, club__founder__in=demo_players, listed=True)
    return [member.player for member in listed.select_related("player")]


def close_club(demo_players: Sequence[Player]) -> None:
    """Hide and archive the demo club, and free its slug. Real players who joined keep their results."""
    for club in Club.objects.filter(slug=SLUG, founder__in=demo_players):
        with changing(club):
            club.open, club.slug = False, f"{SLUG}-{secrets.token_hex(4)}"
            club.save(update_fields=["open", "slug"])
            members.archive(club)


def add_season(club: Club, players: Sequence[Player], chance: Random) -> None:
    """Some nights earlier in this season, and a weekly one to come. A second run adds nothing."""
    if club.series.exists():
        return
    now = timezone.now()
    with changing(club):
        opened = club.moment(seasons.open_for(club, club.day_of(now)).first_day)
        schedule.add(
            club, cup.next_friday_evening(club), weekly=True, name="Demo Fridays", options=club.options
        )
    gap = min(timedelta(days=7), (now - opened) / NIGHTS)
    for nights_ago in range(NIGHTS - 1, -1, -1):
        came = chance.sample(players, max(2, len(players) - chance.randint(0, 3)))
        play_event(club, came, starts_at=now - gap * nights_ago)
    play_in_a_hall(club, players, chance, now - gap / 2)


@transaction.atomic
def play_in_a_hall(club: Club, players: Sequence[Player], chance: Random, starts_at: datetime) -> None:
    """With some members who are listed by name. The scores are made up."""
    organiser = players[0]
    plan = {"name": "Demo hall night", "place": "The library hall", "options": club.options, "in_hall": True}
    with changing(club):
        event = schedule.add(club, timezone.now(), weekly=False, **plan)
        for player in players:
            door.arrive(event, player, club.invitation)
        for name in LISTED:
            door.walk_in(event, organiser, name)
        event.starts_at, event.day = starts_at, club.day_of(starts_at)
        event.save()
        for game in range(1, event.games + 1):
            tables.seat(event, organiser, game)
            for table in tables.current(event):
                seats = list(table.seats.select_related("entrant__player"))
                finishes = scoring.by_scores(chance.sample(range(120), len(seats)))
                by_seat = {seat.pk: finish for seat, finish in zip(seats, finishes, strict=True)}
                results.write(table, by_seat, organiser)
                results.recount(table)
        night.end(event, organiser)


def play_event(
    club: Club, players: Sequence[Player], starts_at: datetime | None = None, **plan: Any
) -> Event:
    plan = {"name": "Demo night", "options": club.options, "timer": TIMER, **plan}
    with changing(club):
        # Well ahead, so that a server that is running leaves it alone until everyone has entered.
        event = schedule.add(club, timezone.now() + timedelta(hours=1), **plan)
    for player in players:
        entries.enter(event, player, club.invitation)
    with changing(club, event):
        event.starts_at = starts_at or timezone.now()
        event.day = club.day_of(event.starts_at)
        states.start(event)
    while not event.over:
        presence.mark_seen([player.pk for player in players])
        if event.state != Event.State.PLAYING:
            running.seat_game(event, list(attendance.to_seat(event)))
        list(dealing.deal_tables(event))
        _play_tables(event)
        list(running.advance(event))
    return event


def _play_tables(event: Event) -> None:
    for table in event.tables.filter(counted=False).select_related("match__room"):
        if match := table.match:
            live.play_out(match)
            count_match(match.pk)
            rooms.close(match.room)
