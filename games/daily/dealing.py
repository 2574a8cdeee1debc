"""Dealing a player's attempt at today's deal."""

from datetime import date, datetime, time, timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games import rooms
from games.daily.jobs import work_out_par
from games.daily.models import LEVEL, SETUP, Attempt, DailyDeal
from games.daily.results import attempt_of
from games.models import Match, Room, source
from games.models.match import new_seed
from games.rooms.room_limit import allow_another_room

DAILY = source.register(
    source.Policy(
        "daily",
        title="Daily deal",
        joinable=False,
        rematch=False,
        hints=False,
        boards=False,
        makes_way=False,
        embargo_note="Everyone gets these cards today, so the replay opens to others when the day is over.",
        after_template="daily/after.html",
        leaving_template="daily/leaving.html",
    )
)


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
        room = rooms.deal_table([player], SETUP, DAILY, LEVEL, seed=deal.seed)
        midnight = datetime.combine(deal.day + timedelta(days=1), time(), timezone.get_default_timezone())
        Match.objects.filter(room=room).update(embargo_until=midnight)
        Attempt.objects.create(match=Match.objects.get(room=room), deal=deal)
        return room


@transaction.atomic
def _deal_of(day: date) -> DailyDeal:
    deal, drawn = DailyDeal.objects.get_or_create(day=day, defaults={"seed": new_seed()})
    if drawn:
        work_out_par.enqueue(day.isoformat())
    return deal
