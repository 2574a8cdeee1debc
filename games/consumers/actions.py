"""What a browser may ask for over its socket. Each message is a JSON object with an `action`."""

import json
import time
from datetime import timedelta
from typing import Any, TypeVar

from django.utils import timezone

from accounts.models import Player
from games import bots
from games.consumers.token_bucket import TokenBucket
from games.live import database, fragments
from games.live.audience import Watcher
from games.live.change import Change
from games.live.position import Position
from games.live.reactions import REACTIONS
from games.live.table import DATABASE_AWAY, Table
from games.models import Seat
from games.refusals import Refused

Value = TypeVar("Value")

REACTION_BURST, REACTIONS_A_SECOND = 3, 0.25
# At an untimed table a player is absent once their page has been silent for the first of these many
# seconds, or their turn has lasted the second.
UNSEEN, UNMOVED = 30, 120


class Visit:
    """One socket at one table."""

    __slots__ = ("_reactions", "table", "watcher")

    def __init__(self, table: Table, watcher: Watcher) -> None:
        self.table = table
        self.watcher = watcher
        self._reactions = TokenBucket(REACTION_BURST, REACTIONS_A_SECOND)

    async def handle(self, text: str | None) -> bool:
        """Do what the message asks, or raise Refused. Says whether it made a move."""
        message = _parse(text)
        match message.get("action"):
            case "move":
                await self._move(message)
                return True
            case "ping":
                self.watcher.show("pong")
            case "continue":
                await self.table.change(lambda change: change.carry_on(self._seat(message)))
            case "return":
                await self.table.change(lambda change: change.come_back(self._seat(message)))
            case "stand-in":
                await self._hand_to_bot(message)
            case "react":
                self._react(message)
            case "hint":
                self._hint(message)
            case "sort":
                self.table.audience.sort(self.watcher, _one_of(message, "by", Player.SortBy.values))
            case _:
                raise Refused("That message has no action that this table knows.")
        return False

    async def _move(self, message: dict[str, Any]) -> None:
        seen, move = _field(message, "seen", int), _field(message, "move", str)
        if self.table.position and seen > self.table.position.moves:
            # The sender may have seen the table through another worker.
            await self.table.refresh()
        await self.table.change(lambda change: change.move(self._seat(message), seen, move))

    async def _hand_to_bot(self, message: dict[str, Any]) -> None:
        mine, position = self._seat(message), self._position()
        absent = position.shown.turn
        if position.terms.timer:
            raise Refused("This table has a timer, which deals with absent players.")
        if absent is None or absent == mine or not position.person_on_turn:
            raise Refused("The table isn’t waiting for another player.")
        assert self.table.room
        nameplate = self.table.room.nameplates[absent]
        wait = round(position.clock_from + UNMOVED - time.time())
        if wait > 0 and nameplate.player_id and await self._is_here(nameplate.player_id):
            raise Refused(f"{nameplate.name} is still here. If they don’t move, you can do this in {wait} s.")

        def decide(change: Change) -> None:
            if change.position.version == position.version:
                change.hand_to_bot(absent)

        await self.table.change(decide)

    async def _is_here(self, player_id: int) -> bool:
        since = time.time() - UNSEEN
        if any(w.player_id == player_id and w.heard_at > since for w in self.table.audience.watchers):
            return True
        recently = timezone.now() - timedelta(seconds=UNSEEN)
        seen = Seat.objects.filter(room_id=self.table.room_id, player_id=player_id, seen_at__gt=recently)
        try:
            return await database.read(seen.exists)
        except database.AWAY as error:
            raise Refused(DATABASE_AWAY) from error

    def _react(self, message: dict[str, Any]) -> None:
        seat, reaction = self._seat(message), _one_of(message, "reaction", list(REACTIONS))
        if not self._reactions.take():
            raise Refused("Give it a few seconds before your next reaction.")
        self.table.hub.announce("reaction", self.table.room_id, seat, reaction)

    def _hint(self, message: dict[str, Any]) -> None:
        view = self._position().view(self._seat(message))
        screen = self.table.audience.screen
        if not (screen and screen.hints):
            raise Refused("Hints are only for tables with no other people, and not for the daily deal.")
        if not view.my_turn:
            raise Refused("Ask for a hint on your turn.")
        self.watcher.show(fragments.hint(*bots.advise(view), view.penalty))

    def _position(self) -> Position:
        if self.table.position is None:
            raise Refused("No match is being played at this table.")
        return self.table.position

    def _seat(self, message: dict[str, Any]) -> int:
        """The sender's seat in the match that the message names."""
        if message.get("match") != self._position().terms.slug:
            raise Refused("That was meant for another match.")
        if self.watcher.seat is None:
            raise Refused("You are watching this match, not playing in it.")
        return self.watcher.seat


def _parse(text: str | None) -> dict[str, Any]:
    try:
        message = json.loads(text or "")
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise Refused("A message must be a JSON object, sent as text.")
    return message


def _field(message: dict[str, Any], name: str, kind: type[Value]) -> Value:
    value = message.get(name)
    if type(value) is not kind:
        raise Refused(f"That message needs “{name}” as {'text' if kind is str else 'a whole number'}.")
    return value


def _one_of(message: dict[str, Any], name: str, allowed: list[str]) -> str:
    value = _field(message, name, str)
    if value not in allowed:
        raise Refused(f"“{name}” must be one of: {', '.join(allowed)}.")
    return value
