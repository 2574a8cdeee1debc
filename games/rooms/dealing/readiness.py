"""The one rule for who may be dealt in. `starting.deal` enforces it, and every match comes from there.

A person must be active, not removed from the room, agreed to its present settings, and not in a lesson.
Where turns last seconds, they must also be there now, and not in play at a timed table that was dealt after
they agreed.
"""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from enum import Enum, auto

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player
from games.live.messaging import presence
from games.live.worker.hub import Hub
from games.models import Room, Seat
from games.models.time_control import DAY
from games.refusals import Refused

# After a tap, a person counts as there for this long, while their page loads and its socket connects.
CONNECTS_WITHIN = timedelta(seconds=10)


class Unready(Enum):
    BARRED = auto()
    UNCONFIRMED = auto()
    PLAYING_ELSEWHERE = auto()
    LEARNING = auto()
    ABSENT = auto()


class NotDealt(Refused):
    def __init__(self, seats: Sequence[Seat]) -> None:
        super().__init__(f"{', '.join(seat.name for seat in seats)} can’t be dealt in just now.")
        self.player_ids = {seat.player_id for seat in seats}


def unready(room: Room, seats: Sequence[Seat], *, lock: bool = False) -> dict[Seat, Unready]:
    """Those who may not be dealt in now, each with the reason. `lock` locks the players' rows first."""
    people = [seat for seat in seats if seat.player_id]
    if not people:
        return {}
    removed = Room.removed.through.objects.filter(room=room.pk).values("player")
    active = Player.objects.filter(pk__in=[seat.player_id for seat in people], is_active=True)
    allowed = active.exclude(pk__in=removed).order_by("pk").values_list("pk", flat=True)
    allowed_ids = set(allowed.select_for_update(no_key=True) if lock else allowed)
    elsewhere = playing_elsewhere(room, people)
    # With no timer, a seat in a waiting room can be kept. A request for a rematch still needs its sender.
    must_be_there = room.time_control.brisk or (room.match_id is not None and not room.time_control.slow)
    reasons = {}
    for seat in people:
        if seat.player_id not in allowed_ids:
            reasons[seat] = Unready.BARRED
        elif not seat.ready:
            reasons[seat] = Unready.UNCONFIRMED
        elif seat in elsewhere:
            reasons[seat] = Unready.PLAYING_ELSEWHERE
        elif seat.learning:
            reasons[seat] = Unready.LEARNING
        elif must_be_there and not is_there(seat):
            reasons[seat] = Unready.ABSENT
    return reasons


def check_ready(room: Room, seats: Sequence[Seat]) -> None:
    """Raises NotDealt. The players stay locked, so that a ban or another deal cannot race with this one."""
    if reasons := unready(room, seats, lock=True):
        raise NotDealt(list(reasons))


def playing_elsewhere(room: Room, seats: Sequence[Seat]) -> list[Seat]:
    """Those who agreed to a brisk match here, and have since been dealt in at another timed table."""
    agreed = {seat.player_id: seat for seat in seats if seat.player_id and seat.ready}
    if not (agreed and room.time_control.brisk):
        return []
    playing = at_timed_tables().filter(player__in=list(agreed)).order_by()
    return [
        agreed[player]
        for player, other_room, dealt_at in playing.values_list("player", "room", "room__match__started_at")
        if other_room != room.pk and dealt_at > agreed[player].agreed_at
    ]


def is_there(seat: Seat) -> bool:
    """Whether the room is on their screen now. Times from before the last outage do not count."""
    started = datetime.fromtimestamp(Hub.running.health.last_outage_at if Hub.running else 0, UTC)
    signs = ((seat.looked_at, presence.LOOKING_FOR), (seat.tapped_at, CONNECTS_WITHIN))
    return any(at and at > max(started, timezone.now() - lasts) for at, lasts in signs)


def at_timed_tables() -> QuerySet[Seat]:
    """The seats of matches in play whose turns last seconds."""
    return Seat.objects.filter(room__timer__lt=DAY, room__match__isnull=False, room__match__ended_at=None)


def agree(seat: Seat) -> None:
    """Record that its player has just agreed to the room's next match."""
    seat.ready, seat.learning_since = True, None
    seat.agreed_at = seat.tapped_at = seat.seen_at = timezone.now()
    seat.save(update_fields=["ready", "learning_since", "agreed_at", "tapped_at", "seen_at"])
