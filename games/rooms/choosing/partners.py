"""Choosing who plays with whom, in a waiting room."""

from dataclasses import replace

from django.utils import timezone

from accounts.models import Player
from games.engine.sides import PARTNERS_SEATS
from games.models import Room, Seat
from games.models.room import Side
from games.refusals import Refused
from games.rooms.choosing.setup import Setup
from games.rooms.dealing.bots import bots_to_fill
from games.rooms.dealing.readiness import agree
from games.rooms.dealing.sides import PER_SIDE, check_sides_seen, draw_sides, take_side
from games.rooms.dealing.starting import call_off_start
from games.rooms.locking import arranging, changing, own_seat
from games.rooms.opening import change_settings


def choose_side(room: Room, player: Player, side: Side | None) -> None:
    """With None, they step out of their side, which is how two full sides make a swap."""
    with changing(room):
        seat = own_seat(room, player)
        if room.phase != "waiting":
            raise Refused("The match has already started.")
        _check_partners(room)
        if seat.side != side:
            take_side(seat, side)
            call_off_start(room)


def redraw_sides(room: Room, by: Player, sides_seen: str | None = None) -> None:
    """Draw a side for everyone who is seated, whatever they had chosen."""
    with arranging(room, by):
        _check_partners(room)
        check_sides_seen(list(room.seats.all()), sides_seen)
        room.seats.update(side=None)
        draw_sides(list(room.seats.all()))
        call_off_start(room)


def team_up(room: Room, by: Player, seen: str | None = None, sides_seen: str | None = None) -> None:
    """Make an ordinary room's two people partners against two bots. It is dealt once the other confirms."""
    with arranging(room, by):
        check_sides_seen(list(room.seats.all()), sides_seen)
        people = room.seats.exclude(player=None)
        if room.rules.partners or people.count() != PER_SIDE:
            raise Refused("Teaming up is for two people, in a room that is not yet for partners.")
        setup = replace(Setup.of(room), rules=replace(room.rules, partners=True), size=PARTNERS_SEATS)
        change_settings(room, by, setup, seen)
        people.update(side=Side.ONE)
        room.seats.filter(player=None).update(side=Side.TWO)
        Seat.objects.bulk_create(bots_to_fill(room, list(room.seats.select_related("player"))))
        agree(own_seat(room, by))
        room.start_asked_at = timezone.now()
        room.save(update_fields=["start_asked_at"])


def _check_partners(room: Room) -> None:
    if not room.rules.partners:
        raise Refused("This room is no longer for partners, so it has no sides.")
