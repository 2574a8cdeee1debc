"""Dealing a player's attempt at today's deal, or a past day's for practice."""

from datetime import date, datetime, time, timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games import rooms
from games.bots import HARD_VERSION
from games.daily.jobs import work_out_par
from games.daily.models import LEVEL, SETUP, Attempt, DailyDeal, Practice
from games.daily.results import attempt_of
from games.models import Match, Room, source
from games.models.match import new_seed
from games.refusals import Refused
from games.rooms.matchmaking.finding import rooms_of
from games.rooms.room_limit import allow_another_room

DAILY = source.register(
    source.Policy(
        "daily",
        title="Daily deal",
        joinable=False,
        rematch=False,
        hints=False,
        reviewed=True,
        boards=False,
        makes_way=False,
        embargo_note="Everyone gets these cards today, so the replay opens to others when the day is over.",
        after_template="daily/after.html",
        leaving_template="daily/leaving.html",
    )
)
PRACTICE = source.register(
    source.Policy(
        "practice",
        title="Practice deal",
        joinable=False,
        rematch=False,
        counts=False,
        after_template="daily/after_practice.html",
    )
)
# A day on which nobody played has no deal. One is made for practice only this far back.
PRACTICE_WINDOW = timedelta(days=30)


def play_daily(player: Player) -> Room:
    """The room of the player's attempt at today's deal, which starts now if there is none."""
    deal = _deal_of(timezone.localdate())
    if attempt_of(player, deal.day) is None:
        allow_another_room(player)
    with transaction.atomic():
        # Two taps at once must not make two attempts.
        player.lock()
        if attempt := attempt_of(player, deal.day):
            return attempt.match.room
        room = rooms.deal_table([player], SETUP, DAILY, LEVEL, seed=deal.seed)
        midnight = datetime.combine(deal.day + timedelta(days=1), time(), timezone.get_default_timezone())
        Match.objects.filter(room=room).update(embargo_until=midnight)
        Attempt.objects.create(
            match=Match.objects.get(room=room), deal=deal, player=player, bot_version=HARD_VERSION
        )
        return room


def can_be_practised(day: date) -> bool:
    today = timezone.localdate()
    return day < today and (today - day <= PRACTICE_WINDOW or DailyDeal.objects.filter(day=day).exists())


def practice_in_play(player: Player, day: date) -> Room | None:
    return rooms_of(player).filter(match__practice__deal=day).first()


def practise(player: Player, day: date) -> Room:
    """The room of the player's practice on a past day's deal, which starts now unless one is in play."""
    if not can_be_practised(day):
        raise Refused("Only the deal of a day that is over can be played for practice.")
    if (attempt := attempt_of(player, day)) and attempt.match.ended_at is None:
        raise Refused("Your attempt at that deal is still in play. Finish it before you practise.")
    if practice_in_play(player, day) is None:
        allow_another_room(player)
    deal = _deal_of(day)
    with transaction.atomic():
        player.lock()
        if (room := practice_in_play(player, day)) is None:
            room = rooms.deal_table([player], SETUP, PRACTICE, LEVEL, seed=deal.seed)
            Practice.objects.create(match=Match.objects.get(room=room), deal=deal)
        return room


@transaction.atomic
def _deal_of(day: date) -> DailyDeal:
    deal, _ = DailyDeal.objects.select_for_update(no_key=True).get_or_create(
        day=day, defaults={"seed": new_seed()}
    )
    if HARD_VERSION not in deal.playouts:
        deal.playouts[HARD_VERSION] = []
        deal.save(update_fields=["playouts"])
        work_out_par.enqueue(day.isoformat())
    return deal
