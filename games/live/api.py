"""What views, the admin and commands may do to a table. Call these inside your own transaction.

They write to the log just as another worker would, and the running table is told after the commit.
"""

import time
from collections.abc import Callable, Sequence
from functools import partial

from django.db import IntegrityError, transaction
from django.db.models import Exists, F, OuterRef
from django.utils.safestring import SafeString

from accounts.models import Player
from games.live.play import log
from games.live.play.change import Change
from games.live.play.position import Actor, Position, opening
from games.live.screens.screen import Screen
from games.live.tables import snapshot
from games.live.tables.table import Table
from games.live.worker.hub import Hub
from games.live.worker.sockets import login_of
from games.models import Entry, Match, Participant, Room


def room_changed(room_id: int) -> None:
    """Bump the room's version, so that every worker reloads it and updates its open pages."""
    Room.objects.filter(pk=room_id).update(version=F("version") + 1)
    broadcast("room", room_id)


def close_sockets(player_id: int, session_key: str | None = None) -> None:
    """Close all of a player's sockets, or those of one login."""
    broadcast("sign-out", player_id, session_key and login_of(session_key))


def show_ban(player_id: int) -> None:
    """Close all of a player's sockets, and tell them why."""
    broadcast("ban", player_id)


def open_log(match: Match, participants: Sequence[Participant]) -> None:
    """Deal a match that has just been stored, and that nobody else can have written to yet."""
    change = Change(opening(log.terms_of(match, participants)), time.time())
    change.deal()
    if change.position.terms.alone:
        change.set_pace(next(seat.player.bot_pace for seat in participants if seat.player))
    change.make_forced_moves(snapshot.forced_seats(match, participants))
    log.append([change])
    broadcast("drive", match.room_id)


def follow_pace(player: Player) -> None:
    """Apply the player's choice of bot pace to their live matches against bots."""
    theirs = Match.objects.filter(ended_at=None, participants__player=player)
    company = Participant.objects.filter(match=OuterRef("pk"), bot_level="").exclude(player=player)
    for match in theirs.filter(~Exists(company)):
        _submit(match, lambda change: change.set_pace(player.bot_pace))


def leave(match: Match, seat_number: int, actor: str = Actor.PLAYER) -> None:
    """Hand a person's seat to a bot for good, and place them last."""
    _submit(match, lambda change: change.leave(seat_number, actor))


def abort(match: Match) -> None:
    """End a match with no result."""
    _submit(match, lambda change: change.abort(Actor.ADMIN))


def suspend(match: Match) -> None:
    """Stop a match's clocks and bots, and refuse its moves, until it is resumed."""
    _submit(match, Change.suspend)


def resume(match: Match) -> None:
    _submit(match, Change.resume)


def finish(match: Match) -> None:
    """Have the normal bot finish a match for every seat at once. Its moves count for nobody."""
    _submit(match, Change.finish)


def play_out(match: Match) -> None:
    """Play a match to its end at once, with bots choosing the people's moves for them."""

    def to_the_end(change: Change) -> None:
        while not change.position.over:
            change.step(Actor.PLAYER if change.position.person_on_turn else Actor.BOT)

    _submit(match, to_the_end)


def stage(room: Room, player: object) -> SafeString:
    """The table of a room that has a match, as this player (or anonymous visitor) may see it."""
    table = _cached_table(room.pk)
    # Both are immutable, so this thread may read them while the event loop moves on.
    loaded, position = (table.room, table.position) if table else (None, None)
    if not (loaded and position and _is_current(loaded, position, room)):
        loaded, change, *_ = snapshot.load(room.pk, position)
        position = change.position if change else None
    screen = Screen(loaded, position)
    if isinstance(player, Player):
        return screen.whole(player.pk, player.sort_by)
    return screen.whole(None, Player.SortBy.SUIT)


def database_away() -> bool:
    """Whether this worker cannot store moves: the database is down, silent or full."""
    return Hub.running is not None and Hub.running.health.database_away


def _submit(match: Match, decide: Callable[[Change], None]) -> None:
    participants = list(match.participants.select_related("player"))
    terms = log.terms_of(match, participants)
    table = _cached_table(match.room_id)
    position = table.position if table else None
    while True:
        position = log.catch_up(terms, position).position
        change = Change(position, time.time())
        decide(change)
        change.make_forced_moves(snapshot.forced_seats(match, participants))
        if not change.entries:
            return
        try:
            log.append([change])
            break
        except IntegrityError:
            # Retry only after losing a race, which the winner's entry proves.
            if not match.entries.filter(number=position.version).exists():
                raise
    if change.position.over:
        match.refresh_from_db()
    broadcast("drive", match.room_id)


def _is_current(cached: snapshot.Snapshot, position: Position, room: Room) -> bool:
    same = (cached.code, cached.version, position.terms.match_id) == (room.code, room.version, room.match_id)
    return same and not Entry.objects.filter(match=room.match_id, number=position.version).exists()


def _cached_table(room_id: int) -> Table | None:
    return Hub.running.tables.get(room_id) if Hub.running else None


def broadcast(*notice: object) -> None:
    """Send a notice to every worker after the commit. A command or job sends none: a sweep catches up."""
    if hub := Hub.running:
        transaction.on_commit(partial(hub.loop.call_soon_threadsafe, hub.broadcast, *notice))
