"""From a room to a match."""

import secrets
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress

from django.utils import timezone
from django.utils.text import get_text_list

from accounts.models import Player
from games import live
from games.engine.rules import PLAYERS
from games.live.messaging import notes
from games.models import Match, Participant, Room, Seat
from games.models.match import new_seed
from games.refusals import Refused
from games.rooms.choosing.setup import Setup
from games.rooms.dealing.bots import bots_to_fill
from games.rooms.dealing.readiness import NotDealt, Unready, agree, check_ready, unready
from games.rooms.dealing.sides import check_sides_seen, draw_sides, round_the_table
from games.rooms.locking import arranging, check_shown, own_seat
from games.standings import rated_players


def waited_for(room: Room, seats: Sequence[Seat]) -> dict[Seat, Unready]:
    """Those who are not ready, other than the owner, who agrees by starting."""
    return unready(room, [seat for seat in seats if seat.player_id != room.owner_id])


def left_out(waiting: Mapping[Seat, Unready]) -> list[Seat]:
    """Which of `waited_for` are not worth waiting for. The match starts without them."""
    gone = (Unready.BARRED, Unready.PLAYING_ELSEWHERE)
    return [seat for seat, why in waiting.items() if seat.away or why in gone]


def why_not_start(seats: Sequence[Seat], waiting: Mapping[Seat, Unready], without: Collection[Seat]) -> str:
    """What keeps the owner from starting without these, or "" if nothing does."""
    if len(seats) - len(without) < PLAYERS[0]:
        return "Invite a friend or add a bot to start."
    unsure = [
        seat.name for seat, why in waiting.items() if why is Unready.UNCONFIRMED and seat not in without
    ]
    return f"Waiting for {get_text_list(list(unsure), 'and')} to confirm." if unsure else ""


def start(
    room: Room,
    by: Player,
    *,
    seen: str | None = None,
    shown: str | None = None,
    sides_seen: str | None = None,
    without: Collection[int] | None = None,
    seed: str | None = None,
) -> Match | None:
    """Deal a waiting room's match or, if someone has stepped away, ask for it to be dealt on their return.

    `seen` is the fingerprint of the settings on the owner's page, and `without` the seats that it offered
    to leave out. Any of those who are back by now are dealt in. For partners, bots take the free seats.
    """
    with arranging(room, by):
        check_shown(room, shown)
        if seen not in (None, Setup.of(room).fingerprint):
            raise Refused("The settings have just changed. Look them over, then start.")
        agree(own_seat(room, by))
        seats = list(room.seats.select_related("player"))
        if room.rules.partners:
            check_sides_seen(seats, sides_seen)
        waiting = waited_for(room, seats)
        gone = left_out(waiting) if without is None else [seat for seat in waiting if seat.pk in without]
        if reason := why_not_start(seats, waiting, gone):
            raise Refused(reason)
        for seat in gone:
            seats.remove(seat)
            text = f"You were away from room {room.code}, so its match is starting without you."
            notes.leave([seat.player_id or 0], text, room.get_absolute_url())
            seat.delete()
        if match := try_to_deal(room, seats, seed):
            return match
        room.start_asked_at = timezone.now()
        room.save(update_fields=["start_asked_at"])
        return None


def call_off_start(room: Room) -> None:
    """Cancel the owner's pending start, because the seats or settings changed. Lock the room first."""
    if room.start_asked_at:
        room.start_asked_at = None
        room.save(update_fields=["start_asked_at"])


def start_if_full(room: Room) -> None:
    """Deal a locked waiting room whose every seat is taken and ready, without waiting for its owner."""
    seats = list(room.seats.select_related("player"))
    if room.phase == "waiting" and len(seats) == room.size:
        try_to_deal(room, seats)


def try_to_deal(room: Room, seats: Sequence[Seat], seed: str | None = None) -> Match | None:
    with suppress(NotDealt):
        return deal(room, seats, seed)
    return None


def deal(room: Room, seats: Sequence[Seat], seed: str | None = None) -> Match:
    """Deal the next match of a room that is locked or not yet committed, or raise NotDealt. With a seed,
    everyone sits in the order given, so that the match can be dealt again just the same."""
    check_ready(room, seats)
    if room.rules.partners:
        seats = [*seats, *Seat.objects.bulk_create(bots_to_fill(room, seats))]
        draw_sides(seats, in_order=bool(seed))
    # The first seat has an edge.
    order = seats if seed else secrets.SystemRandom().sample(seats, len(seats))
    if room.rules.partners:
        order = round_the_table(order)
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
    room.seats.exclude(player=None).update(ready=False, learning_since=None)
    room.match, room.changed, room.last_leaver, room.seed = match, [], None, new_seed()
    room.start_asked_at = None
    room.save(update_fields=["match", "changed", "last_leaver", "seed", "start_asked_at"])
    live.open_log(match, participants)
    return match
