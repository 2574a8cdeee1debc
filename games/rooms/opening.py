"""Opening a room, and changing its settings."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime

from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts.models import Player
from accounts.names import has_namesake, tell_apart
from games.engine import DURBAN, Rules
from games.models import Room, Seat, TimeControl
from games.models.room import Side
from games.models.source import FRIENDS, SOLO, Policy
from games.refusals import Refused
from games.rooms.choosing.setup import BadSetup, Setup
from games.rooms.dealing.bots import bots_to_fill
from games.rooms.dealing.sides import PER_SIDE
from games.rooms.dealing.starting import call_off_start, deal
from games.rooms.locking import arranging
from games.rooms.room_limit import allow_another_room
from games.rooms.signals import settings_changed


def create(creator: Player | None, setup: Setup, source: Policy = FRIENDS) -> Room:
    """A waiting room with its creator seated. One made by staff belongs to the first person to sit down."""
    if creator:
        allow_another_room(creator, slow=TimeControl(setup.timer).slow)
    with transaction.atomic():
        room = _new_room(creator, setup, source)
        if creator:
            room.seats.create(player=creator)
        return room


def play_now(player: Player, rules: Rules = DURBAN, size: int = 4, level: str = "normal") -> Room:
    """An untimed private table against bots, already dealt."""
    setup = Setup(rules, size, timer=None)
    allow_another_room(player)
    return deal_table([player], setup, SOLO, level)


@transaction.atomic
def deal_table(
    people: Sequence[Player],
    setup: Setup,
    source: Policy,
    level: str = "normal",
    *,
    sides: Sequence[Collection[Player]] = (),
    seed: str | None = None,
    asked_at: Mapping[int, datetime] | None = None,
) -> Room:
    """Seat these people in a new room, give the other seats to bots, and deal, or raise NotDealt.

    The caller knows that they are there, and that they agreed: just now, or at `asked_at` for their id.
    For partners, `sides` says which of the people play together. Bots complete a short side.
    """
    if sides and not (setup.rules.partners and len(sides) <= len(Side) and max(map(len, sides)) <= PER_SIDE):
        raise ValueError("Sides are for partners: two at most, of up to two people each.")
    side_of = {player.pk: side for side, players in zip(Side, sides, strict=False) for player in players}
    room = _new_room(people[0], setup, source)
    asked_at, now = asked_at or {}, timezone.now()
    seats = [
        Seat(room=room, player=player, side=side_of.get(player.pk), agreed_at=asked_at.get(player.pk, now))
        for player in people
    ]
    seats += bots_to_fill(room, seats, level)
    Seat.objects.bulk_create(seats)
    for player in reversed(people):
        if player.nickname and has_namesake(player, people):
            tell_apart(player)
    deal(room, seats, seed)
    return room


def change_settings(room: Room, by: Player | None, setup: Setup, seen: str | None = None) -> None:
    """Everyone else must confirm again. With fewer seats, the last bots to arrive go.

    `seen` is the fingerprint of the settings that `setup` is meant to replace.
    """
    with arranging(room, by):
        if seen not in (None, Setup.of(room).fingerprint):
            raise Refused("Not saved: the settings were changed at the same moment. Save again.")
        before = Setup.of(room).values()
        changed = [name for name, value in setup.values().items() if value != before[name]]
        if not changed:
            return
        check_everyone_fits(room, setup)
        if (surplus := room.seats.count() - setup.size) > 0:
            for bot in room.seats.filter(player=None).order_by("-pk")[:surplus]:
                bot.delete()
        if "partners" in changed:
            room.seats.update(side=None)
        unconfirmed = room.changed if room.seats.filter(ready=False).exists() else []
        columns = {**setup.columns(), "changed": list(dict.fromkeys([*unconfirmed, *changed]))}
        for column, value in columns.items():
            setattr(room, column, value)
        room.save(update_fields=list(columns))
        room.seats.exclude(player=None).exclude(player=by).update(ready=False)
        call_off_start(room)
        settings_changed.send(Room, room=room)


def check_everyone_fits(room: Room, setup: Setup) -> None:
    people = room.seats.exclude(player=None).count()
    if people > setup.size and setup.rules.partners:
        raise BadSetup(
            f"Partners is for four, and {people} people are seated. Remove someone first.", "partners"
        )
    if people > setup.size:
        raise BadSetup(f"{people} people are seated. Keep {people} seats, or remove someone first.", "size")


def _new_room(creator: Player | None, setup: Setup, source: Policy) -> Room:
    while True:
        room = Room(creator=creator, owner=creator, source=source.name, **setup.columns())
        try:
            with transaction.atomic():
                room.save()
        except IntegrityError:
            # Codes are short and never reused, so now and then a new one is already taken.
            if not Room.objects.filter(code=room.code).exists():
                raise
        else:
            return room
