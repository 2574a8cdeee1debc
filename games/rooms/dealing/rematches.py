"""From one match to the next."""

from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone

from accounts.models import Player
from games.models import Room, Seat
from games.refusals import Refused
from games.rooms.closing import note_unseen_result
from games.rooms.dealing.readiness import agree, playing_elsewhere
from games.rooms.dealing.starting import try_to_deal
from games.rooms.locking import changing, check_shown, own_seat
from games.rooms.ownership import settle_owner

# How long a result stays up for someone who neither asks for a rematch nor leaves.
RESULT_KEPT = timedelta(minutes=1)


def rematch(room: Room, player: Player, shown: str | None = None) -> None:
    """Ask for another match. It is dealt once every person in the room has asked, and is there."""
    with changing(room):
        seats = list(room.seats.all())
        seat = _seat_for_another_match(room, seats, player)
        if room.phase == "playing":
            raise Refused("A match is already being played.")
        if room.phase == "over":
            check_shown(room, shown)
            agree(seat)
            deal_if_agreed(room, seats)


def withdraw(room: Room, player: Player) -> None:
    """The player's page has closed, which takes back a request for a rematch. In a slow room it stands."""
    with changing(room):
        seat = own_seat(room, player)
        seat.tapped_at = None
        if room.phase == "over" and not room.time_control.slow:
            seat.ready = False
        seat.save(update_fields=["ready", "tapped_at"])


def expired_requests(room: Room, seats: Sequence[Seat]) -> list[Seat]:
    """The requests for a rematch whose senders have gone away, or to another timed table."""
    elsewhere = playing_elsewhere(room, seats)
    return [seat for seat in seats if seat.ready and (seat.away or seat in elsewhere)]


def may_reopen(room: Room, seats: Sequence[Seat], player: Player) -> bool:
    """Not while it would take the result away from someone who is still reading it."""
    if room.match is None or room.match.ended_at is None:
        return False
    reading = any(not (seat.ready or seat.away) for seat in seats if seat.player_id != player.pk)
    return not reading or timezone.now() - room.match.ended_at > RESULT_KEPT


def reopen(room: Room, player: Player, shown: str | None = None) -> None:
    """Take everyone back to the waiting room, where the settings and the company can change."""
    with changing(room):
        seats = list(room.seats.all())
        seat = _seat_for_another_match(room, seats, player)
        if room.phase == "waiting":
            return
        check_shown(room, shown)
        if not may_reopen(room, seats, player):
            raise Refused("The others have not finished with this match yet.")
        agree(seat)
        _back_to_waiting(room)


def deal_if_agreed(room: Room, seats: Sequence[Seat]) -> None:
    """Deal a locked room's rematch if all are ready. If someone has left, go back to the waiting room."""
    if room.match is None or not room.policy.rematch or not all(seat.ready for seat in seats):
        return
    if len(seats) < room.match.participants.count():
        _back_to_waiting(room)
    else:
        try_to_deal(room, seats)


def _seat_for_another_match(room: Room, seats: Sequence[Seat], player: Player) -> Seat:
    seat = own_seat(room, player, seats)
    if not room.policy.rematch:
        raise Refused("This table is for one match only.")
    return seat


def _back_to_waiting(room: Room) -> None:
    # Someone who asked for a rematch and then went away has not agreed to what the waiting room decides.
    expired = expired_requests(room, list(room.seats.all()))
    room.seats.filter(pk__in=[seat.pk for seat in expired]).update(ready=False)
    note_unseen_result(room)
    room.match = None
    room.save(update_fields=["match"])
    settle_owner(room)
