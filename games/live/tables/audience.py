"""The sockets that watch a table, and sending each only what changed for it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from games.live.play.position import Happening, Position
from games.live.screens import fragments
from games.live.screens.reactions import REACTIONS
from games.live.screens.screen import Part, Screen, changed
from games.live.tables.snapshot import Snapshot
from games.live.worker.sockets import Socket
from games.models import Room, Seat


class Watcher(Socket):
    """A socket at a table."""

    sort_by = "suit"
    hidden = False  # its tab is in the background, or its screen is off
    stored_at = 0.0  # when its presence was last stored
    seat: int | None = None
    parts: Sequence[Part] = ()  # the private parts that it shows


class Panel(NamedTuple):
    """A change to the waiting room, or to what follows a result, drawn for one player."""

    html: str
    digest: str  # of the parts that it leaves out; a page whose own digest differs fetches them


PanelsByPlayer: TypeAlias = Mapping[int | None, Panel]
DrawPanels: TypeAlias = Callable[[Room, Sequence[Seat], Collection[int | None], bool], PanelsByPlayer]
NO_PANELS: PanelsByPlayer = {}


class Audience:
    __slots__ = ("_offer", "_public", "screen", "watchers")

    def __init__(self) -> None:
        self.watchers: list[Watcher] = []
        self.screen: Screen | None = None
        self._public: Sequence[Part] = ()
        self._offer: int | None = None

    def show(
        self,
        room: Snapshot,
        position: Position | None,
        happenings: Sequence[Happening],
        panels: PanelsByPlayer = NO_PANELS,
    ) -> None:
        screen = self.screen
        if screen is None or not screen.still_fits(room, position):
            screen = self.screen = Screen(room, position)
            self._public = screen.public_parts()
            for watcher in self.watchers:
                self.show_whole(watcher, happenings, panels.get(watcher.player_id))
            return
        if room is not screen.room:
            before_room, screen.room = screen.room, room
            if room.version != before_room.version:
                for watcher in self.watchers:
                    watcher.show(_room_state(screen, watcher, panels.get(watcher.player_id)))
        if position and screen.position and position is not screen.position:
            involved, screen.position = position.involved_since(screen.position), position
            before, self._public = self._public, screen.public_parts()
            public, lines = changed(before, self._public), screen.commentary(happenings)
            for_spectators = screen.status(None) + public
            for watcher in self.watchers:
                seat, parts = watcher.seat, for_spectators
                if seat in involved:
                    parts = f"{screen.status(seat)}{public}{_private_changes(screen, watcher)}"
                watcher.show(parts + screen.as_read_by(seat, lines))

    def show_whole(
        self, watcher: Watcher, happenings: Sequence[Happening] = (), panel: Panel | None = None
    ) -> None:
        screen = self.screen
        if screen is None:
            return
        watcher.seat = screen.seat_of(watcher.player_id)
        watcher.parts = screen.private_parts(watcher.seat, watcher.sort_by)
        stage = fragments.stage(screen.whole(watcher.player_id, watcher.sort_by))
        lines = screen.as_read_by(watcher.seat, screen.commentary(happenings))
        watcher.show(f"{fragments.offer(self._offer)}{stage}{lines}{_room_state(screen, watcher, panel)}")

    def sort(self, watcher: Watcher, sort_by: str) -> None:
        watcher.sort_by = sort_by
        if self.screen and (frame := _private_changes(self.screen, watcher)):
            watcher.show(frame)

    def react(self, seat: int, reaction: str, blocked: Collection[int]) -> None:
        """Show it to all but those who have blocked its sender, or whom the sender has blocked."""
        for watcher in self.watchers:
            if watcher.player_id not in blocked:
                watcher.show(fragments.reaction(seat, REACTIONS[reaction]))

    def offer_bot(self, moves: int | None) -> None:
        """Offer a bot for the player who is on turn after this many moves, or take the offer back."""
        if moves != self._offer:
            self._offer = moves
            self.tell_all(fragments.offer(moves))

    def tell_all(self, frame: str) -> None:
        for watcher in self.watchers:
            watcher.show(frame)


def _room_state(screen: Screen, watcher: Watcher, panel: Panel | None) -> str:
    room = screen.room
    being_counted = screen.position is not None and screen.position.over and not room.counted
    follows = being_counted and watcher.player_id in room.seat_ids
    html, digest = panel or ("", "")
    return fragments.signal(room.version, room.closed, follows, digest) + html


def _private_changes(screen: Screen, watcher: Watcher) -> str:
    before, watcher.parts = watcher.parts, screen.private_parts(watcher.seat, watcher.sort_by)
    return changed(before, watcher.parts)
