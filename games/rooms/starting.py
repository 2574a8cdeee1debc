"""From a room to a match, and from one match to the next."""

import secrets
from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone
from django.utils.text import get_text_list

from accounts.models import Player
from games import live
from games.engine.rules import PLAYERS
from games.models import Match, Participant, Room, Seat
from games.models.match import new_seed
from games.refusals import Refused
from games.rooms.locking import arranging, changing, own_seat
from games.rooms.ownership import settle_owner
from games.standings import rated_players

# How long a result stays up for someone who neither asks for a rematch nor leaves.
RESULT_KEPT = timedelta(minutes=1)


def left_out(room: Room, seats: Sequence[Seat]) -> list[Seat]:
    """Those who went away without agreeing to the match. It starts without them, and they may come back."""
    return [seat for seat in _unconfirmed(room, seats) if seat.away]


def why_not_start(room: Room, seats: Sequence[Seat]) -> str:
    """What the owner is waiting for, or "" if the match can start."""
    gone = left_out(room, seats)
    if len(seats) - len(gone) < PLAYERS[0]:
        return "Invite a friend or add a bot to start."
    unsure = [seat.name for seat in _unconfirmed(room, seats) if seat not in gone]
    return f"Waiting for {get_text_list(list(unsure), 'and')} to confirm." if unsure else ""


def start(room: Room, by: Player | None, *, seed: str | None = None) -> Match:
    """Deal a waiting room's match."""
    with arranging(room, by):
        seats = list(room.seats.select_related("player"))
        if reason := why_not_start(room, seats):
            raise Refused(reason)
        for seat in left_out(room, seats):
            seats.remove(seat)
            seat.delete()
        return deal(room, seats, seed)


def start_if_full(room: Room) -> None:
    """A slow game does not wait for its owner, who may be asleep. Call it with the room locked."""
    if room.phase == "waiting" and room.time_control.slow:
        seats = list(room.seats.select_related("player"))
        if len(seats) == room.size and not why_not_start(room, seats):
            deal(room, seats)


def rematch(room: Room, player: Player) -> None:
    """Ask for another match. It is dealt once every person in the room has asked."""
    with changing(room):
        seat = _seat_for_another_match(room, player)
        if room.phase == "playing":
            raise Refused("A match is already being played.")
        if room.phase == "over":
            seat.ready, seat.seen_at = True, timezone.now()
            seat.save(update_fields=["ready", "seen_at"])
            deal_if_agreed(room)


def withdraw(room: Room, player: Player) -> None:
    """Take back a request for a rematch, unless it has been granted. In a slow game it stands."""
    with changing(room):
        seat = own_seat(room, player)
        if room.phase == "over" and not room.time_control.slow:
            seat.ready = False
            seat.save(update_fields=["ready"])


def may_reopen(room: Room, seats: Sequence[Seat], player: Player) -> bool:
    """Not while it would take the result away from someone who is still reading it."""
    if room.match is None or room.match.ended_at is None:
        return False
    reading = any(not (seat.ready or seat.away) for seat in seats if seat.player_id != player.pk)
    return not reading or timezone.now() - room.match.ended_at > RESULT_KEPT


def reopen(room: Room, player: Player) -> None:
    """Take everyone back to the waiting room, where the settings and the company can change."""
    with changing(room):
        seat = _seat_for_another_match(room, player)
        if room.phase == "waiting":
            return
        if not may_reopen(room, list(room.seats.all()), player):
            raise Refused("The others have not finished with this match yet.")
        seat.ready, seat.seen_at = True, timezone.now()
        seat.save(update_fields=["ready", "seen_at"])
        _wait_again(room)


def deal_if_agreed(room: Room) -> None:
    """Deal a locked room's rematch if all are ready. If someone has gone, their seat is to fill first."""
    seats = list(room.seats.all())
    if room.match is None or not room.policy.rematch or not all(seat.ready for seat in seats):
        return
    if len(seats) < room.match.participants.count():
        _wait_again(room)
    else:
        deal(room, seats)


def _seat_for_another_match(room: Room, player: Player) -> Seat:
    seat = own_seat(room, player)
    if not room.policy.rematch:
        raise Refused("This table is for one match only.")
    return seat


def _unconfirmed(room: Room, seats: Sequence[Seat]) -> list[Seat]:
    """The owner confirms by starting."""
    return [seat for seat in seats if not seat.ready and seat.player_id != room.owner_id]


def _wait_again(room: Room) -> None:
    room.match = None
    room.save(update_fields=["match"])
    settle_owner(room)


def deal(room: Room, seats: Sequence[Seat], seed: str | None = None) -> Match:
    """Deal the next match of a room that is locked or not yet committed. With a seed, everyone sits in the
    order given, so that the match can be dealt again just the same."""
    # The first seat has an edge.
    order = seats if seed else secrets.SystemRandom().sample(seats, len(seats))
    rated = rated_players(room)
    match = Match.objects.create(
        room=room,
        source=room.source,
        options=room.options,
        timer=room.timer,
        public=room.public,
        seed=seed or room.seed,
    )
    participants = Participant.objects.bulk_create(
        Participant(
            match=match,
            seat=number,
            player_id=seat.player_id,
            bot_level=seat.bot_level,
            bot_name=seat.bot_name,
            rated=seat.player_id in rated,
        )
        for number, seat in enumerate(order)
    )
    # From here on, being ready means wanting a rematch.
    room.seats.exclude(player=None).update(ready=False)
    room.match, room.changed, room.last_leaver, room.seed = match, [], None, new_seed()
    room.save(update_fields=["match", "changed", "last_leaver", "seed"])
    live.open_log(match, participants)
    return match
