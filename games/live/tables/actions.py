"""What one person may do at a table that they have open."""

from games import coach
from games.live.play.change import Change
from games.live.play.position import Position
from games.live.screens import fragments
from games.live.tables import absence
from games.live.tables.audience import Watcher
from games.live.tables.table import Table
from games.live.worker import database
from games.live.worker.hub import Hub
from games.live.worker.token_bucket import TokenBucket
from games.models.block import kept_apart_from
from games.refusals import Refused

SPECTATORS_A_TABLE = 200
REACTION_BURST, REACTIONS_A_SECOND = 3, 0.25


class Actions:
    """One socket at one table. Each action names the match that its page shows, and may raise Refused."""

    __slots__ = ("_hub", "_reactions", "_table", "_watcher")

    def __init__(self, hub: Hub, table: Table, watcher: Watcher) -> None:
        """Join the table's audience, and be shown the whole table."""
        assert table.room
        seated = table.room.seat_ids
        spectators = sum(other.player_id not in seated for other in table.audience.watchers)
        if watcher.player_id not in seated and spectators >= SPECTATORS_A_TABLE:
            raise Refused(f"{SPECTATORS_A_TABLE} people are watching this table already. Try again later.")
        self._hub, self._table, self._watcher = hub, table, watcher
        self._reactions = TokenBucket(REACTION_BURST, REACTIONS_A_SECOND)
        table.audience.show_whole(watcher)
        table.audience.watchers.append(watcher)

    def end(self) -> None:
        self._table.audience.watchers.remove(self._watcher)

    async def move(self, match: object, seen: int, move: str) -> None:
        if self._table.position and seen > self._table.position.moves:
            # The sender may have seen the table through another worker.
            await self._table.refresh()
        await self._table.change(lambda change: change.move(self._seat(match), seen, move))

    async def carry_on(self, match: object) -> None:
        await self._table.change(lambda change: change.carry_on(self._seat(match)))

    async def come_back(self, match: object) -> None:
        await self._table.change(lambda change: change.come_back(self._seat(match)))

    async def hand_to_bot(self, match: object) -> None:
        mine, position = self._seat(match), self._position()
        absent = position.shown.turn
        if position.on_the_clock:
            raise Refused("This table has a timer, which deals with absent players.")
        if absent is None or absent == mine or not position.person_on_turn:
            raise Refused("The table isn’t waiting for another player.")
        assert self._table.room
        if not await absence.is_absent(self._table, position):
            raise Refused(f"{self._table.room.nameplates[absent].name} is still here.")

        def decide(change: Change) -> None:
            if change.position.version == position.version:
                change.hand_to_bot(absent)

        await self._table.change(decide)

    async def react(self, match: object, reaction: str) -> None:
        seat = self._seat(match)
        if not self._reactions.take():
            raise Refused("Give it a few seconds before your next reaction.")
        assert self._watcher.player_id
        blocked = await database.read(kept_apart_from, [self._watcher.player_id])
        self._hub.broadcast("reaction", self._table.room_id, seat, reaction, list(blocked))

    def hint(self, match: object) -> None:
        view = self._position().view(self._seat(match))
        screen = self._table.audience.screen
        if not (screen and screen.hints):
            raise Refused("Hints are only for casual games with no other people.")
        if not view.my_turn:
            raise Refused("Ask for a hint on your turn.")
        names = [nameplate.name for nameplate in screen.room.nameplates]
        self._watcher.show(fragments.hint(*coach.hint(view, names), view.penalty))

    def sort(self, sort_by: str) -> None:
        self._table.audience.sort(self._watcher, sort_by)

    def _position(self) -> Position:
        if self._table.position is None:
            raise Refused("No match is being played at this table.")
        return self._table.position

    def _seat(self, match: object) -> int:
        if match != self._position().terms.slug:
            raise Refused("That was meant for another match.")
        if self._watcher.seat is None:
            raise Refused("You are watching this match, not playing in it.")
        return self._watcher.seat
