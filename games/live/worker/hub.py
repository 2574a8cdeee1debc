"""A worker's running tables and open sockets, and what they share."""

import asyncio
from datetime import datetime
from typing import Any, ClassVar

from games import standings
from games.live.play.change import Change
from games.live.play.position import PlainEntry
from games.live.play.writer import Writer
from games.live.tables.audience import DrawPanels
from games.live.tables.table import Services, Table
from games.live.worker import database
from games.live.worker.arrivals import Arrivals
from games.live.worker.health import Health
from games.live.worker.pubsub import Notice, PubSub
from games.live.worker.sockets import TURNED_AWAY, Socket, Sockets, login_of
from games.live.worker.tasks import Tasks
from games.refusals import Refused


class Hub:
    # This process's hub, once it serves. Commands and tests have none.
    running: ClassVar["Hub | None"] = None
    # Set by `games.rooms`, which this layer may not import.
    draw_panels: ClassVar[DrawPanels]

    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.tables: dict[int, Table] = {}
        self.sockets = Sockets()
        self.writer = Writer()
        self.pubsub = PubSub()
        self.has_news = asyncio.Event()  # wakes `delivery.deliver`
        self.delivered: set[int] = set()  # bulletins' ids
        self.published: dict[str, datetime] = {}  # when each topic of those bulletins last was
        self.alerts_wanted: set[int] = set()  # players' ids
        self.has_blanks = asyncio.Event()  # wakes `delivery.fill_blanks`
        self.blanks: dict[tuple[Socket, str], None] = {}  # with their topics, in the order that they asked
        self.health = Health()
        self._arrivals = Arrivals()
        tasks = Tasks(self.health)
        self.spawn = tasks.spawn
        self._services = Services(
            self.writer, self.health, tasks, self.pubsub.shared, self.committed, Hub.draw_panels
        )
        self._gave_back_for = self.health.last_outage_at
        if self.pubsub.shared:
            self.spawn(self.pubsub.keep_sending())
            self.spawn(self.pubsub.keep_listening(self._handle))

    def table(self, room_id: int) -> Table:
        if room_id not in self.tables:
            self.tables[room_id] = Table(room_id, self._services)
        return self.tables[room_id]

    async def open_table(self, room_id: int, code: str) -> Table | None:
        """The table, up to date, or None if it could not be loaded. Raises Refused if the room is gone."""
        stored = await self._arrivals.look_up(room_id)
        if stored is None or stored.code != code:
            raise Refused("This room is gone.")
        table = self.table(room_id)
        if table.room is None or table.room.code != code or stored.versions > table.versions:
            await table.refresh()
        loaded = table.room and table.room.code == code and self.tables.get(room_id) is table
        return table if loaded else None

    def committed(self, change: Change) -> None:
        terms = change.position.terms
        if self.pubsub.shared:
            entries = [tuple(entry) for entry in change.entries]
            self.pubsub.publish("entries", terms.room_id, terms.match_id, change.before.version, entries)

    def count(self, match_id: int) -> None:
        self.spawn(database.count(standings.count_match, match_id))

    def broadcast(self, *notice: Any) -> None:
        """Act on a notice here, and pass it to the other workers."""
        self._handle(notice)
        if notice[0] == "drive":  # only one worker should run the timer
            notice = ("room", *notice[1:])
        self.pubsub.publish(*notice)

    def _handle(self, notice: Notice) -> None:
        match notice:
            case ("entries", room_id, match_id, first, entries) if room_id in self.tables:
                self.spawn(
                    self.tables[room_id].follow(match_id, first, [PlainEntry(*entry) for entry in entries])
                )
            case ("room", room_id) if room_id in self.tables:
                self.tables[room_id].refresh_soon()
            case ("drive", room_id):
                self.table(room_id).refresh_soon(drive=True)
            case ("bulletin",):
                self.has_news.set()
            case ("reaction", room_id, seat, reaction, blocked) if room_id in self.tables:
                self.tables[room_id].audience.react(seat, reaction, blocked)
            case ("sign-out", player_id, login):
                for socket in self.sockets.of(player_id):
                    if login in (None, login_of(socket.session_key)):
                        socket.sign_out()
            case ("ban", player_id):
                for socket in self.sockets.of(player_id):
                    socket.hang_up(TURNED_AWAY, "The site’s staff have banned this account.")

    def give_time_back(self) -> None:
        """After an outage or a step of the clock, have every table check whether its turn is owed time."""
        self.health.now()
        if self._gave_back_for != self.health.last_outage_at:
            self._gave_back_for = self.health.last_outage_at
            for table in self.tables.values():
                table.schedule()
