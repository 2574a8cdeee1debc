"""Ended matches with real logs and chosen results, stored without a live table."""

from dataclasses import replace
from datetime import datetime, time, timedelta
from functools import cache
from itertools import count
from random import Random

from django.contrib.auth.models import Permission
from django.utils import timezone

from accounts.models import Player
from games.bots import choose
from games.daily.models import Attempt, DailyDeal
from games.engine import DURBAN, apply, events, places, start, view_of
from games.models import (
    Entry,
    Match,
    Participant,
    Partnership,
    Rating,
    RatingStep,
    Rivalry,
    Room,
    RoundScore,
    Statistic,
    WinCount,
)
from games.standings import count_match
from tests.factories import make_player

BOT = None
PASSWORD = "eight on eight"
PARTNERS = replace(DURBAN, partners=True, end_by="rounds", end_at=1)


def member(name, **fields):
    return make_player(name, password=PASSWORD, **fields)


@cache
def script(rules, wanted):
    """The first seed whose match gives the seats these places, with its moves and what they did."""
    for number in count():
        state = start(rules, len(wanted), f"{number:064x}")
        moves = []
        while not state.over:
            seat, move = state.turn, choose("normal", view_of(state, state.turn), Random(0))
            state, happened = apply(state, move)
            moves.append((seat, move, happened))
        if places(state.scores) == wanted:
            return state.seed, moves


def ended(
    *people, places=None, rules=DURBAN, rated=False, left=(), away=(), counted=True, daily=None, **fields
):
    """A match that these people (or BOT) finish in the order given. The clock plays for those `away`.

    With `rules=PARTNERS`, the first and the third beat the second and the fourth.
    """
    in_order = (1, 3, 1, 3) if rules.partners else tuple(range(1, len(people) + 1))
    seed, moves = script(rules, places or in_order)
    when = fields.pop("when", None) or timezone.now()
    fields = {"public": rated, "started_at": when, "ended_at": when, "seed": seed, "due": None} | fields
    if daily:
        midnight = timezone.make_aware(datetime.combine(daily + timedelta(1), time()))
        fields |= {"source": "daily", "embargo_until": midnight}
    room = Room.objects.create(options=rules.options(), size=len(people), public=fields["public"])
    room.match = match = Match.objects.create(room=room, options=room.options, **fields)
    room.source = match.source
    room.save()
    if daily:
        deal = DailyDeal.objects.get_or_create(day=daily)[0]
        Attempt.objects.create(match=match, deal=deal, player=next(filter(None, people)))
    for seat, person in enumerate(people):
        sitter = {"bot_level": "normal", "bot_name": "Hadeda"}
        if person:
            sitter = {"player": person, "rated": rated and not person.is_guest}
        Participant.objects.create(match=match, seat=seat, **sitter)
    actors = ["bot" if person is BOT else "clock" if person in away else "player" for person in people]
    log = [("move", seat, actors[seat], str(move)) for seat, move, _ in moves]
    log[-1:-1] = [("leave", people.index(person), "player", "") for person in left]
    if match.aborted:
        log[5:] = [("abort", None, "admin", "")]
    else:
        _store_rounds(match, moves)
    Entry.objects.bulk_create(
        Entry(match=match, number=number, kind=kind, seat=seat, actor=actor, payload=payload, at=0)
        for number, (kind, seat, actor, payload) in enumerate(log, 1)
    )
    if counted:
        count_match(match.pk)
        match.refresh_from_db()
    return match


def _store_rounds(match, moves):
    RoundScore.objects.bulk_create(
        RoundScore(match=match, round=event.round, seat=seat, points=points, went_out=seat == event.winner)
        for _, _, happened in moves
        for event in happened
        if isinstance(event, events.RoundEnded)
        for seat, points in enumerate(event.points)
    )


def standings():
    """All that counting writes, in a form that can be compared."""
    models = (Statistic, Rivalry, Partnership, WinCount, Rating, RatingStep, Participant, Match)
    return [sorted(str(row | {"id": 0}) for row in model.objects.values()) for model in models]


def staff(*codenames):
    player = member(f"Staff {Player.objects.count()}", is_staff=True)
    player.user_permissions.set(Permission.objects.filter(codename__in=codenames))
    return player
