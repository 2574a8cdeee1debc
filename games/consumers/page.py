"""A tab's socket: admitting it, taking it from page to page, and keeping it within its limits."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer

from accounts.models import Player
from games.consumers import admission, messages
from games.consumers.outbox import Outbox, outbox_for
from games.consumers.table import AtTable
from games.live.address import room_of
from games.live.messaging import delivery, presence
from games.live.screens import fragments
from games.live.tables.audience import Watcher
from games.live.tables.table import DATABASE_AWAY
from games.live.worker import database, sweeps
from games.live.worker.sockets import TRY_LATER, TURNED_AWAY
from games.live.worker.token_bucket import TokenBucket
from games.live.worker.watchdog import WAITING
from games.refusals import Refused

SOCKETS_A_PLAYER = 20
SOCKETS_WITH_NO_PLAYER = 5000
MESSAGE_BURST, MESSAGES_A_SECOND = 100, 10


class PageConsumer(AsyncWebsocketConsumer, Watcher):
    _outbox: Outbox | None = None
    _table: AtTable | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' loop makes a task for each message, to listen to a channel layer too, and we use none.
        # It also closes old database connections on its one shared thread, which can stall.
        self.scope, self.base_send = scope, send
        try:
            while (message := await receive())["type"] != "websocket.disconnect":
                await getattr(self, get_handler_name(message))(message)
        finally:
            self.leave()

    async def connect(self) -> None:
        address = self.scope["url_route"]["kwargs"].get("address", "")
        room = room_of(address) if address else None
        if address and not room:
            await self.close()  # type: ignore[no-untyped-call]
            return
        headers = admission.headers_of(self.scope)
        await self.accept()  # type: ignore[no-untyped-call]
        self.hub = sweeps.start()
        self._outbox = outbox_for(self.scope, self.base_send)
        self._messages = TokenBucket(MESSAGE_BURST, MESSAGES_A_SECOND)
        if self.hub.health.database_silent:
            self.hang_up(TRY_LATER, WAITING)
            return
        with self._hanging_up_on_failure():
            player, self.session_key = await database.read(admission.identify, headers)
            if player:
                self.player_id, self.sort_by = player.pk, player.sort_by
                self.auth_hash = player.get_session_auth_hash()
            self._note_presence()
            await self._enter(room)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self._outbox is None or self._outbox.closed:
            return
        self._note_presence()
        try:
            message = messages.parse(text_data)
            await self.act(message)
            if message["action"] == "move":
                # An accepted move is not rate limited: taking turns limits those already.
                return
        except Refused as refusal:
            self.show(fragments.refusal(str(refusal)))
        except database.AWAY as error:
            self.hub.health.note_outage(error)
            self.show(fragments.refusal(DATABASE_AWAY))
        if not self._messages.take():
            self.hang_up(TRY_LATER, "Too many messages. Slow down a little.")

    async def act(self, message: dict[str, Any]) -> None:
        if self._table and await self._table.act(message):
            return
        match message.get("action"):
            case "ping":
                self.show("pong")
            case "alerts":
                delivery.ask_for_alerts(self.hub, self)
            case "follow":
                token, blank = messages.field(message, "token", str), message.get("blank") is True
                delivery.follow(self.hub, self, token, blank=blank)
            case "arrive":
                await self._arrive(message)
            case _:
                raise Refused("That message has no action that this page knows.")

    async def _arrive(self, message: dict[str, Any]) -> None:
        """The tab shows another page now, which has the table at `address`, or none."""
        room = None
        if address := messages.field(message, "address", str):
            if not (room := room_of(address)):
                raise Refused("That is not a table’s address.")
            self.sort_by = messages.one_of(message, "by", Player.SortBy.values)
        self._leave_page()
        # Whatever the tab gets before this was meant for the page that it has left.
        self.show("arrived")
        with self._hanging_up_on_failure():
            await self._enter(room)

    async def _enter(self, room: tuple[int, str] | None) -> None:
        """Raises Refused to turn the socket away."""
        self.for_table = room is not None
        # Counted by kind, so that tabs of other pages never cost a player their table.
        others = self.hub.sockets.of(self.player_id)
        if self.player_id and sum(other.for_table == self.for_table for other in others) >= SOCKETS_A_PLAYER:
            raise Refused(f"You have {SOCKETS_A_PLAYER} tabs open. Close some tabs, then reload this one.")
        if len(others) >= SOCKETS_WITH_NO_PLAYER:
            raise Refused("Too many people are watching. Try again later.")
        self.hub.sockets.add(self)
        if room is None:
            return
        if table := await self.hub.open_table(*room):
            self._table = AtTable(self.hub, table, self)
        else:
            self.hang_up(TRY_LATER, "The table could not be loaded.")

    @contextmanager
    def _hanging_up_on_failure(self) -> Iterator[None]:
        try:
            yield
        except database.AWAY as error:
            self.hub.health.note_outage(error)
            self.hang_up(TRY_LATER, "The server can’t reach its database.")
        except Refused as refusal:
            self.hang_up(TURNED_AWAY, str(refusal))

    def _leave_page(self) -> None:
        self.hub.sockets.discard(self)
        if self._table:
            self._table.leave()
            self._table = None

    def leave(self) -> None:
        if self._outbox:
            self._outbox.abandon()
            self._leave_page()

    def _note_presence(self) -> None:
        self.heard_at = time.monotonic()
        if self.player_id:
            presence.heard_from(self.player_id)

    def show(self, frame: str) -> None:
        assert self._outbox
        self._outbox.put(frame)

    def hang_up(self, code: int, reason: str) -> None:
        assert self._outbox
        # Daphne drops a close's reason, so it is also sent as a frame.
        self._outbox.put(fragments.refusal(reason))
        self._outbox.close(code, reason)
