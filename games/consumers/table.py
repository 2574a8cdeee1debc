"""One socket's life: admitting it, passing frames in and out, and keeping it within its limits."""

import time
from collections.abc import Awaitable, Callable

from channels.consumer import AsyncConsumer

from games import background
from games.consumers import admission
from games.consumers.actions import Visit
from games.consumers.outbox import Message, Outbox
from games.consumers.token_bucket import TokenBucket
from games.live import database, fragments
from games.live.audience import TRY_LATER, TURNED_AWAY, Watcher
from games.live.hub import Hub
from games.live.table import Table
from games.refusals import Refused

SOCKETS_A_PLAYER = 20
SPECTATORS_A_TABLE = 200
# Moves that are made do not count: the other players limit those.
MESSAGE_BURST, MESSAGES_A_SECOND = 100, 10


class TableConsumer(AsyncConsumer, Watcher):
    async def __call__(
        self,
        scope: Message,
        receive: Callable[[], Awaitable[Message]],
        send: Callable[[Message], Awaitable[None]],
    ) -> None:
        # Channels' own loop costs a task and a trip to its one shared thread for every message.
        await receive()
        headers = admission.headers_of(scope)
        room_id = admission.room_of(scope["path"])
        if room_id is None or not admission.same_origin(headers):
            await send({"type": "websocket.close"})
            return
        await send({"type": "websocket.accept"})
        hub = background.start()
        self._outbox = Outbox(scope, send)
        table = None
        try:
            table = await self._sit_down(hub, room_id, headers)
            await self._listen(receive, Visit(table, self) if table else None)
        finally:
            self._outbox.abandon()
            if table:
                self._get_up(hub, table)

    def show(self, frame: str) -> None:
        self._outbox.put(frame)

    def hang_up(self, code: int, reason: str) -> None:
        # Daphne drops a close's reason, so it is also sent as a frame.
        self._outbox.put(fragments.refusal(reason))
        self._outbox.close(code, reason)

    async def _sit_down(self, hub: Hub, room_id: int, headers: dict[str, str]) -> Table | None:
        try:
            visitor = await database.read(admission.identify, headers, room_id)
        except database.AWAY as error:
            hub.note_outage(error)
            self.hang_up(TRY_LATER, "The server can’t reach its database.")
            return None
        if visitor.player:
            self.player_id, self.sort_by = visitor.player.pk, visitor.player.sort_by
            self.session_key = visitor.session_key
        table = hub.table(room_id)
        if visitor.versions is None or visitor.versions > table.versions:
            await table.refresh()
        if table.room is None or hub.tables.get(room_id) is not table:
            self.hang_up(TRY_LATER, "The table could not be loaded.")
        elif why := self._why_no_room(hub, table):
            self.hang_up(TURNED_AWAY, why)
        else:
            self.heard_at = time.time()
            table.audience.show_whole(self)
            table.audience.watchers.append(self)
            if self.player_id:
                hub.sockets[self.player_id].add(self)
            return table
        return None

    def _why_no_room(self, hub: Hub, table: Table) -> str | None:
        assert table.room
        if self.player_id and len(hub.sockets.get(self.player_id, ())) >= SOCKETS_A_PLAYER:
            return f"You have {SOCKETS_A_PLAYER} tables open. Close some tabs, then reload this one."
        seated = table.room.seat_ids
        spectators = sum(watcher.player_id not in seated for watcher in table.audience.watchers)
        if self.player_id not in seated and spectators >= SPECTATORS_A_TABLE:
            return f"{SPECTATORS_A_TABLE} people are watching this table already. Try again later."
        return None

    def _get_up(self, hub: Hub, table: Table) -> None:
        table.audience.watchers.remove(self)
        if self.player_id:
            hub.sockets[self.player_id].discard(self)
            if not hub.sockets[self.player_id]:
                del hub.sockets[self.player_id]

    async def _listen(self, receive: Callable[[], Awaitable[Message]], visit: Visit | None) -> None:
        bucket = TokenBucket(MESSAGE_BURST, MESSAGES_A_SECOND)
        while (message := await receive())["type"] == "websocket.receive":
            if visit is None or self._outbox.closed:
                continue
            self.heard_at = time.time()
            try:
                moved = await visit.handle(message.get("text"))
            except Refused as refusal:
                moved = False
                self.show(fragments.refusal(str(refusal)))
            if not moved and not bucket.take():
                self.hang_up(TRY_LATER, "Too many messages. Slow down a little.")
