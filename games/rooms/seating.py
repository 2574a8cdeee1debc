"""People and bots sitting down and getting up."""

from collections.abc import Sequence

from accounts.models import Player
from accounts.names import has_namesake, tell_apart
from games import live
from games.live.messaging import notes
from games.models import Entry, Room, Seat
from games.models.room import Side
from games.refusals import NotAllowed, Refused
from games.rooms.blocking import ask_blockers_again
from games.rooms.choosing.setup import Setup
from games.rooms.closing import close
from games.rooms.dealing.bots import free_bot_name, new_bot
from games.rooms.dealing.readiness import agree
from games.rooms.dealing.rematches import deal_if_agreed
from games.rooms.dealing.sides import on_side, only_side_left, take_side
from games.rooms.dealing.starting import call_off_start, start_if_full, try_to_deal
from games.rooms.locking import arranging, changing, check_shown, own_seat
from games.rooms.ownership import settle_owner
from games.rooms.room_limit import allow_another_room


def why_not_join(room: Room, player: Player | None, seats: Sequence[Seat] = ()) -> str:
    """What keeps a newcomer out, or "" if nothing does. `seats` are the room's, if they have been read."""
    if player and room.removed.filter(pk=player.pk).exists():
        return "You were removed from this room, so you can't rejoin it."
    if not room.policy.joinable:
        return "This table is only for those who were dealt in."
    if room.phase == "playing":
        return "The match has already started. You can watch, and join the next one."
    if (len(seats) or room.seats.count()) >= room.size and _bot_to_replace(room) is None:
        return "Every seat is taken. You can stay and watch."
    return ""


def join(room: Room, player: Player, seen: str | None = None, side: Side | None = None) -> Seat:
    """Take a seat, or keep the one held. `seen` is the fingerprint of the settings that were on show.
    Unless those are the room's, the player has yet to confirm. `side` is for partners."""
    if not room.seats.filter(player=player).exists():
        allow_another_room(player, slow=room.time_control.slow)
    with changing(room):
        seats = list(room.seats.select_related("player"))
        seat = next((seat for seat in seats if seat.player_id == player.pk), None)
        if seat is None:
            if reason := why_not_join(room, player, seats):
                raise Refused(reason)
            if len(seats) >= room.size and (bot := _bot_to_replace(room, side)):
                bot.delete()
            if room.last_leaver_id == player.pk:
                _note_leaver(room, None)
            seat = room.seats.create(player=player, ready=seen in (None, Setup.of(room).fingerprint))
            if room.rules.partners:
                take_side(seat, side or only_side_left(list(room.seats.all())))
                call_off_start(room)
            ask_blockers_again(room, player)
            if has_namesake(player, (other.player for other in seats if other.player)):
                tell_apart(player)
            settle_owner(room)
            _start_slow_match(room)
        return seat


def confirm(room: Room, player: Player, seen: str | None = None) -> None:
    """Agree to the room's settings."""
    with changing(room):
        seat = own_seat(room, player)
        if room.phase != "waiting":
            raise Refused("The match has already started.")
        if seen not in (None, Setup.of(room).fingerprint):
            raise Refused("The settings have just changed again. Look them over, then confirm.")
        agree(seat)
        if room.start_asked_at:
            try_to_deal(room, list(room.seats.all()))
        _start_slow_match(room)


def leave(room: Room, player: Player, shown: str | None = None) -> None:
    """Give up a seat. In a live match a bot plays on, and the leaver is placed last."""
    with changing(room):
        if room.phase == "playing" and shown not in (None, room.showing):
            raise Refused("A match has been dealt since, and you are in it. You can leave it from its table.")
        _vacate(room, own_seat(room, player), Entry.Actor.PLAYER)


def remove(room: Room, by: Player, seat_id: int) -> None:
    """The owner sends a bot or a person away. A person can't come back, unless the room is their own."""
    with arranging(room, by):
        seat = _seat(room, seat_id)
        if seat.player_id == by.pk:
            raise NotAllowed("You can't remove yourself. Leave the room instead.")
        if seat.player_id not in (None, room.creator_id):
            room.removed.add(seat.player_id)
        _vacate(room, seat, Entry.Actor.OTHER)


def expel(room: Room, seat_id: int, shown: str | None = None) -> None:
    """Staff remove a player, even in mid-match."""
    with changing(room):
        if room.phase == "playing":
            check_shown(room, shown)
        seat = _seat(room, seat_id)
        if seat.player_id is not None:
            room.removed.add(seat.player_id)
        elif room.phase == "playing":
            raise Refused("A bot can't be removed from a live match.")
        _vacate(room, seat, Entry.Actor.ADMIN)


def add_bot(room: Room, by: Player | None, level: str = "normal") -> Seat:
    with arranging(room, by):
        if room.seats.count() >= room.size:
            raise Refused("Every seat is taken.")
        seat = new_bot(room, list(room.seats.select_related("player")), level)
        seat.save()
        _start_slow_match(room)
        return seat


def set_bot_level(room: Room, by: Player, seat_id: int, level: str) -> None:
    with arranging(room, by):
        seat = _seat(room, seat_id)
        if seat.player_id is not None:
            raise Refused("Only a bot has a level.")
        if level != seat.bot_level:
            seat.bot_level, seat.bot_name = level, free_bot_name(room.seats.select_related("player"), level)
            seat.save(update_fields=["bot_level", "bot_name"])


def latecomers_partner(room: Room, seats: Sequence[Seat]) -> Seat | None:
    """Whom someone who joined a partners' room now would play with, if that is certain."""
    giving_way = _bot_to_replace(room) if len(seats) >= room.size else None
    staying = [seat for seat in seats if seat != giving_way]
    side = only_side_left(staying)
    return next(iter(on_side(staying, side)), None) if side else None


def _bot_to_replace(room: Room, side: Side | None = None) -> Seat | None:
    """Between matches, the last bot to arrive gives its seat to a latecomer: one of their side, if any."""
    if not room.matches.exists():
        return None
    bots = room.seats.filter(player=None)
    return (side and bots.filter(side=side).last()) or bots.last()


def _start_slow_match(room: Room) -> None:
    """A slow room starts once it is full, since its owner may be asleep."""
    if room.time_control.slow:
        start_if_full(room)


def _note_leaver(room: Room, player_id: int | None, *, removed: bool = False) -> None:
    room.last_leaver_id, room.last_leaver_removed = player_id, removed
    room.save(update_fields=["last_leaver", "last_leaver_removed"])


def _tell_of_vacancy(room: Room, seat: Seat, player_id: int, *, removed: bool) -> None:
    """For those who may have no page of the room open. An event tells its own entrants."""
    if removed and room.policy.joinable:
        notes.leave([player_id], f"You were removed from room {room.code}.")
    if room.time_control.slow and room.phase != "over":
        others = list(room.seats.exclude(player=None).values_list("player", flat=True))
        text = f"{seat.name} {'was removed from' if removed else 'left'} your slow game."
        notes.leave(others, text, room.get_absolute_url(), about=seat.player)


def _seat(room: Room, seat_id: int) -> Seat:
    seat = room.seats.filter(pk=seat_id).first()
    if seat is None:
        raise Refused("That seat is already empty.")
    return seat


def _vacate(room: Room, seat: Seat, actor: Entry.Actor) -> None:
    playing = room.phase == "playing"
    if room.match and playing:
        live.leave(room.match, room.match.participants.get(player=seat.player_id).seat, actor)
    seat.delete()
    call_off_start(room)
    if seat.player_id is None:
        return
    removed = actor != Entry.Actor.PLAYER
    _note_leaver(room, seat.player_id, removed=removed)
    _tell_of_vacancy(room, seat, seat.player_id, removed=removed)
    if room.owner_id == seat.player_id:
        settle_owner(room)
    if playing:
        return
    if not room.seats.exclude(player=None).exists():
        close(room)
    elif room.phase == "over":
        deal_if_agreed(room, list(room.seats.all()))
