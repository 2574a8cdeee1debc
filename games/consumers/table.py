"""A socket's stay at one table, and the messages that only a table knows."""

from typing import Any

from accounts.models import Player
from games import rooms
from games.consumers.messages import field, one_of
from games.live.screens.reactions import REACTIONS
from games.live.tables.actions import Actions
from games.live.tables.audience import Watcher
from games.live.tables.table import Table
from games.live.worker import database
from games.live.worker.hub import Hub
from games.models import Room
from games.refusals import Refused


class AtTable:
    __slots__ = ("_actions", "_rematch_of", "_room_id", "_watcher")

    def __init__(self, hub: Hub, table: Table, watcher: Watcher) -> None:
        watcher.hidden, watcher.stored_at = False, 0.0
        self._actions = Actions(hub, table, watcher)
        self._room_id, self._watcher = table.room_id, watcher
        self._rematch_of: object = ""  # the match of which this socket has asked for a rematch

    def leave(self) -> None:
        self._actions.end()

    async def act(self, message: dict[str, Any]) -> bool:
        """False if the message is not for the table."""
        actions, slug = self._actions, message.get("match")
        match message.get("action"):
            case "move":
                await actions.move(slug, field(message, "seen", int), field(message, "move", str))
            case "continue":
                await actions.carry_on(slug)
            case "return":
                await actions.come_back(slug)
            case "rematch":
                await self._ask_for_rematch(slug)
            case "stand-in":
                await actions.hand_to_bot(slug)
            case "react":
                await actions.react(slug, one_of(message, "reaction", REACTIONS))
            case "hint":
                actions.hint(slug)
            case "sort":
                actions.sort(one_of(message, "by", Player.SortBy.values))
            case "look":
                self._watcher.hidden = message.get("away") is True
            case _:
                return False
        return True

    async def _ask_for_rematch(self, slug: object) -> None:
        room, player = Room(pk=self._room_id), Player(pk=self._watcher.player_id or 0)
        try:
            await database.request(rooms.rematch, room, player, str(slug))
        except Refused:
            # A double tap: the first dealt the new match, so the second is refused. That is no error.
            if slug != self._rematch_of:
                raise
        self._rematch_of = slug
