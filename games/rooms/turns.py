"""A player's games, by whether they wait for that player."""

import math
from datetime import UTC, datetime
from typing import Any, NamedTuple

from django.db.models import F, OuterRef, Q, QuerySet, Subquery
from django.dispatch import receiver
from django.utils.timesince import timeuntil

from accounts.models import Player
from games.live import topics
from games.live.log import last_entry
from games.models import Participant, Room, Seat
from games.models.room import IS_SLOW_GAME
from games.rooms.finding import with_seats
from games.signals import turn_began


class OwnGame(NamedTuple):
    room: Room
    your_turn: bool
    due: datetime | None  # when the present turn runs out, at a timed table
    others: list[str]
    rematch_wanted: bool

    @property
    def time_left(self) -> str:
        return timeuntil(self.due, depth=1) if self.due else ""


def own_games(player: Player) -> list[OwnGame]:
    """Those that await the player's move, most urgent first. Then slow games whose result is news, and then
    the rest, last visited first."""
    mine = Q(seats__player=player)
    unread = Q(IS_SLOW_GAME, match__ended_at__gt=F("seats__seen_at"))
    rematch_wanted = Q(IS_SLOW_GAME, pk__in=_asked_for_a_rematch(player))
    own_seat = Participant.objects.filter(match=OuterRef("match"), player=player).values("seat")
    rooms: QuerySet[Any] = (
        with_seats(Room.objects.all())
        .filter(mine & (Q(match__ended_at=None) | unread | rematch_wanted), closed_at=None)
        .annotate(due=last_entry("match_id", "due"), awaits=last_entry("match_id", "awaits"))
        .annotate(own_seat=Subquery(own_seat[:1]))
        .order_by("-seats__seen_at")
    )
    games = [
        OwnGame(
            room,
            room.awaits is not None and room.awaits == room.own_seat,
            datetime.fromtimestamp(room.due, UTC) if room.timer and room.awaits is not None else None,
            [seat.name for seat in room.seats.all() if seat.player_id != player.pk],
            any(seat.ready and seat.player_id for seat in room.seats.all()),
        )
        for room in rooms
    ]
    return sorted(games, key=_urgency)


def games_topic(player_id: int | None) -> str:
    """Pages that list a player's games follow this."""
    return f"games:{player_id}"


@receiver(turn_began)
def refresh_lists(match_id: int, seat: int, **_: object) -> None:
    topics.publish(games_topic(Participant.objects.get(match=match_id, seat=seat).player_id))


def _asked_for_a_rematch(player: Player) -> Subquery:
    keen = Seat.objects.filter(room__seats__player=player, player__isnull=False, ready=True)
    return Subquery(keen.values("room"))


def _urgency(game: OwnGame) -> tuple[int, float]:
    if game.your_turn:
        return 0, game.due.timestamp() if game.due else math.inf
    return 1 if game.room.phase == "over" else 2, 0
