"""A player's matches, by whether they wait for that player."""

import math
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any, NamedTuple

from django.db.models import F, OuterRef, Q, QuerySet, Subquery
from django.dispatch import receiver
from django.utils.timesince import timeuntil

from accounts.models import Player
from games.live.messaging import topics
from games.live.play.log import last_entry
from games.models import Match, Participant, Room, Seat
from games.models.block import kept_apart_from
from games.models.outage import outages_since
from games.models.room import IS_SLOW
from games.rooms.locking import matches_topic, refresh_lists
from games.rooms.matchmaking.finding import with_seats
from games.signals import match_counted, turn_began


class OwnMatch(NamedTuple):
    room: Room
    your_turn: bool
    due: datetime | None  # when the present turn runs out, at a timed table
    others: list[str]  # apart from a partner
    partner: str
    agreed: bool  # to the room's next match
    rematch_wanted: bool  # by someone else

    @property
    def time_left(self) -> str:
        return timeuntil(self.due, depth=1) if self.due else ""


def own_matches(player: Player) -> list[OwnMatch]:
    """Those that await the player's move, most urgent first. Then slow ones with an unseen result, then
    the rest, last visited first."""
    mine, apart = Q(seats__player=player), kept_apart_from([player.pk])
    unread = Q(IS_SLOW, match__ended_at__gt=F("seats__seen_at"))
    rematch_wanted = Q(IS_SLOW, pk__in=_asked_for_a_rematch(player, apart))
    own_seat = Participant.objects.filter(match=OuterRef("match"), player=player).values("seat")
    rooms: QuerySet[Any] = (
        with_seats(Room.objects.all())
        .filter(mine & (Q(match__ended_at=None) | unread | rematch_wanted), closed_at=None)
        .annotate(due=last_entry("match_id", "due"), awaits=last_entry("match_id", "awaits"))
        .annotate(last_at=last_entry("match_id", "at"))
        .select_related("last_leaver")
        .annotate(own_seat=Subquery(own_seat[:1]))
        .order_by("-seats__seen_at")
    )
    outages = _outages(rooms)
    matches = [
        OwnMatch(
            room,
            room.awaits is not None and room.awaits == room.own_seat,
            _due(room, outages),
            *_company(room, player),
            any(seat.ready and seat.player_id == player.pk for seat in room.seats.all()),
            any(seat.ready and seat.player_id not in {None, player.pk, *apart} for seat in room.seats.all()),
        )
        for room in rooms
        if not _is_unwanted_offer(room, player, apart)
    ]
    return sorted(matches, key=_urgency)


@receiver(turn_began)
def show_turn(match_id: int, seat: int, **_: object) -> None:
    topics.publish(matches_topic(Participant.objects.get(match=match_id, seat=seat).player_id))


@receiver(match_counted)
def show_result(match: Match, **_: object) -> None:
    if match.time_control.slow:
        refresh_lists(match.room)


def _company(room: Room, player: Player) -> tuple[list[str], str]:
    mine = next(seat for seat in room.seats.all() if seat.player_id == player.pk)
    others = [seat for seat in room.seats.all() if seat != mine]
    partner = next((seat for seat in others if mine.side and seat.side == mine.side), None)
    return [seat.name for seat in others if seat != partner], partner.name if partner else ""


def _outages(rooms: Iterable[Any]) -> list[tuple[float, float]]:
    """Those that may have cut into a turn of these rooms."""
    began = [room.last_at for room in rooms if room.awaits is not None and room.time_control.slow]
    found = outages_since(datetime.fromtimestamp(min(began), UTC)) if began else []
    return [(outage.began.timestamp(), outage.ended.timestamp()) for outage in found]


def _due(room: Any, outages: list[tuple[float, float]]) -> datetime | None:
    """With the time that the table will give back once it is opened."""
    if not room.timer or room.awaits is None:
        return None
    return datetime.fromtimestamp(room.due + room.time_control.time_owed(room.last_at, outages), UTC)


def _is_unwanted_offer(room: Room, player: Player, apart: set[int]) -> bool:
    """A waiting room with someone blocked in it, whose match the player has not agreed to."""
    ready = {seat.player_id: seat.ready for seat in room.seats.all()}
    return room.match_id is None and not ready[player.pk] and not apart.isdisjoint(ready)


def _asked_for_a_rematch(player: Player, apart: set[int]) -> Subquery:
    asking = Seat.objects.filter(room__seats__player=player, player__isnull=False, ready=True)
    return Subquery(asking.exclude(player__in=apart).values("room"))


def _urgency(match: OwnMatch) -> tuple[int, float]:
    if match.your_turn:
        return 0, match.due.timestamp() if match.due else math.inf
    return 1 if match.room.phase == "over" else 2, 0
