"""The daily deal: one match, the same for everyone, once a day."""

from dataclasses import replace
from datetime import date
from random import Random

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games import bots, engine
from games.engine.events import RoundEnded
from games.models import DailyDeal, Match, Room
from games.models.match import new_seed
from games.rooms.opening import seat_table
from games.rooms.room_limit import allow_another_room
from games.rooms.setup import Setup
from games.rooms.starting import start
from games.standings.daily import attempt_of

SETUP = Setup(replace(engine.DURBAN, end_at=3), size=4, timer=None)
LEVEL = "hard"


def play_daily(player: Player) -> Room:
    """The room of the player's attempt at today's deal, which starts now if there is none."""
    deal = _deal_of(timezone.localdate())
    if attempt_of(player, deal.day) is None:
        allow_another_room(player)
    with transaction.atomic():
        # Two taps at once must not make two attempts.
        Player.objects.select_for_update(no_key=True).get(pk=player.pk)
        if attempt := attempt_of(player, deal.day):
            return attempt.match.room
        room = seat_table([player], SETUP, LEVEL)
        match = start(room, None, seed=deal.seed, order=list(room.seats.all()))
        Match.objects.filter(pk=match.pk).update(daily=deal.day)
        return room


def _deal_of(day: date) -> DailyDeal:
    if deal := DailyDeal.objects.filter(day=day).first():
        return deal
    seed = new_seed()
    return DailyDeal.objects.get_or_create(day=day, defaults={"seed": seed, "par": _par(seed)})[0]


def _par(seed: str) -> list[int]:
    """The first seat's points in each round, with the bot in every seat. It takes no chances."""
    state = engine.start(SETUP.rules, SETUP.size, seed)
    points = []
    while state.turn is not None:
        move = bots.choose(LEVEL, engine.view_of(state, state.turn), Random(0))
        state, happened = engine.apply(state, move)
        points += [event.points[0] for event in happened if isinstance(event, RoundEnded)]
    return points
