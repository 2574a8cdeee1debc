"""The socket of a room's page. It does what any page's does, and also carries the table."""

from typing import Any

from accounts.models import Player
from games import rooms
from games.consumers.messages import field, one_of
from games.consumers.page import PageConsumer
from games.live.address import room_of
from games.live.screens.reactions import REACTIONS
from games.live.tables.actions import Actions
from games.live.tables.audience import Watcher
from games.live.worker import database
from games.live.worker.sockets import TRY_LATER
from games.models import Room
from games.refusals import Refused


class TableConsumer(PageConsumer, Watcher):
    _actions: Actions | None = None
    _rematch_of: object = ""  # the match of which this socket has asked for a rematch

    async def connect(self) -> None:
        if room := room_of(self.scope["url_route"]["kwargs"]["address"]):
            self._room_id, self._code = room
            await super().connect()
        else:
            await self.close()  # type: ignore[no-untyped-call]

    async def enter(self, player: Player | None) -> None:
        await super().enter(player)
        if player:
            self.sort_by = player.sort_by
        if table := await self.hub.open_table(self._room_id, self._code):
            self._actions = Actions(self.hub, table, self)
        else:
            self.hang_up(TRY_LATER, "The table could not be loaded.")

    async def act(self, message: dict[str, Any]) -> None:
        assert self._actions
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
                self.hidden = message.get("away") is True
            case _:
                await super().act(message)

    async def _ask_for_rematch(self, slug: object) -> None:
        room, player = Room(pk=self._room_id), Player(pk=self.player_id or 0)
        try:
            await database.request(rooms.rematch, room, player, str(slug))
        except Refused:
            # A double tap: the first dealt the new match, so the second is refused. That is no error.
            if slug != self._rematch_of:
                raise
        self._rematch_of = slug

    def leave(self) -> None:
        super().leave()
        if self._actions:
            self._actions.end()
            self._actions = None
