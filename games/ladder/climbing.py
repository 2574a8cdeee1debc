"""Where a player stands on the ladder, and dealing them a match on it."""

from dataclasses import replace
from typing import NamedTuple

from django.db import transaction

from accounts.models import Player
from games import rooms
from games.bots import RUNGS
from games.engine import DURBAN
from games.ladder.models import Win
from games.models import Room, source
from games.refusals import Refused
from games.rooms.matchmaking.finding import rooms_of
from games.rooms.room_limit import allow_another_room

SETUP = rooms.Setup(replace(DURBAN, end_at=3), size=2, timer=None)
LADDER = source.register(
    source.Policy(
        "ladder",
        title="The ladder",
        joinable=False,
        rematch=False,
        hints=False,
        after_template="ladder/after.html",
    )
)


class OwnRung(NamedTuple):
    """A rung, as it stands for one player."""

    number: int
    name: str
    level: str
    beaten: bool
    open: bool

    @property
    def avatar(self) -> str:
        return f"bot-{self.name}"


def rungs_of(player: Player | None) -> list[OwnRung]:
    """From the bottom. A rung is open once every one below it is beaten."""
    beaten = (
        set(Win.objects.filter(player=player).values_list("level", flat=True).distinct()) if player else ()
    )
    return [
        OwnRung(
            below + 1,
            rung.name,
            rung.level,
            beaten=rung.level in beaten,
            open=all(lower.level in beaten for lower in RUNGS[:below]),
        )
        for below, rung in enumerate(RUNGS)
    ]


def first_unbeaten(rungs: list[OwnRung]) -> OwnRung | None:
    """None once all are beaten."""
    return next((rung for rung in rungs if not rung.beaten), None)


def rooms_in_play(player: Player) -> dict[str, Room]:
    """By the level of their bot."""
    playing = rooms_of(player).filter(source=LADDER.name, match__ended_at=None).prefetch_related("seats")
    return {seat.bot_level: room for room in playing for seat in room.seats.all() if seat.bot_level}


def challenge(player: Player, level: str) -> Room:
    """The player's match against that rung, which is dealt now unless one is in play."""
    rung = next((rung for rung in rungs_of(player) if rung.level == level), None)
    if rung is None:
        raise Refused("The ladder has no such bot.")
    if not rung.open:
        raise Refused(f"{rung.name} is locked until you have beaten every bot below.")
    if level not in rooms_in_play(player):
        allow_another_room(player)
    with transaction.atomic():
        # Two taps at once must not deal two matches.
        player.lock()
        return rooms_in_play(player).get(level) or rooms.deal_table([player], SETUP, LADDER, level)
