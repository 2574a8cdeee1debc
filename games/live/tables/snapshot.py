"""A room as live play holds it in memory: loaded in one go, then never changed."""

import time
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import NamedTuple

from games.live.play import log
from games.live.play.change import Change
from games.live.play.position import Position
from games.models import Match, Participant, Room, Seat
from games.models.outage import outages_since
from games.models.source import FRIENDS, Policy
from games.models.time_control import LEAST_TIME_OWED


class Nameplate(NamedTuple):
    seat: int
    player_id: int | None
    name: str
    avatar: str
    tag: str
    rating_change: int | None
    is_guest: bool = False


@dataclass(frozen=True, slots=True)
class Snapshot:
    id: int
    code: str
    version: int
    closed: bool
    seat_ids: Mapping[int | None, int]  # each seated player's Seat row
    ready: frozenset[int] = frozenset()  # those of the seats that agree to the next match
    nameplates: tuple[Nameplate, ...] = ()  # those of the current match, if there is one
    rated: bool = False
    counted: bool = False
    aborted: bool = False
    voided: bool = False
    policy: Policy = FRIENDS
    forced_seats: frozenset[int] = frozenset()  # in a slow match, those that have turned on forced moves
    outages: tuple[tuple[float, float], ...] = ()  # (began, ended) of those during this turn, if it is long

    @property
    def result_key(self) -> tuple[object, ...]:
        """When this changes, the whole table is drawn again."""
        return self.nameplates, self.aborted, self.voided


def load(
    room_id: int, known: Position | None, before: Snapshot | None = None
) -> tuple[Snapshot, Change | None, Room, list[Seat]]:
    """The snapshot, its match's log replayed from `known` on, and the rows that it was made from.

    `before` is the snapshot that went with `known`.
    """
    room = Room.objects.select_related("match").get(pk=room_id)
    seats = list(room.seats.select_related("player") if room.phase != "playing" else room.seats.all())
    seat_ids: dict[int | None, int] = {seat.player_id: seat.pk for seat in seats if seat.player_id}
    waiting = Snapshot(
        room.pk,
        room.code,
        room.version,
        room.closed_at is not None,
        seat_ids,
        frozenset(seat.pk for seat in seats if seat.ready),
    )
    match = room.match
    if match is None:
        return waiting, None, room, seats
    ended = known if known and known.over and known.terms.slug == match.slug else None
    if ended and before and _only_readiness_changed(before, waiting):
        return replace(before, version=waiting.version, ready=waiting.ready), Change(ended, 0.0), room, seats
    participants = list(match.participants.select_related("player"))
    nameplates = tuple(
        Nameplate(
            p.seat,
            p.player_id,
            p.name,
            p.avatar,
            p.tag,
            None if match.voided else p.rating_change,
            p.is_guest,
        )
        for p in participants
    )
    snapshot = replace(
        waiting,
        nameplates=nameplates,
        rated=any(p.rated for p in participants),
        counted=match.sequence is not None,
        aborted=match.aborted,
        voided=match.voided,
        forced_seats=forced_seats(match, participants),
        policy=match.policy,
    )
    change = Change(ended, 0.0) if ended else log.catch_up(log.terms_of(match, participants), known)
    if change.position.person_on_turn and time.time() - change.position.clock_from >= LEAST_TIME_OWED:
        outages = outages_since(datetime.fromtimestamp(change.position.clock_from, UTC))
        snapshot = replace(
            snapshot,
            outages=tuple((outage.began.timestamp(), outage.ended.timestamp()) for outage in outages),
        )
    return snapshot, change, room, seats


def _only_readiness_changed(before: Snapshot, now: Snapshot) -> bool:
    """Each change raises the version, so a rename or a void as well would have raised it by two."""
    same = before.counted and (before.closed, before.seat_ids) == (now.closed, now.seat_ids)
    return same and now.version == before.version + 1 and now.ready != before.ready


def forced_seats(match: Match, participants: Iterable[Participant]) -> frozenset[int]:
    wanting = (seat.seat for seat in participants if seat.player and seat.player.forced_moves)
    return frozenset(wanting if match.time_control.slow else ())


class Stored(NamedTuple):
    """Enough of a room to tell if a cached copy is stale."""

    code: str
    versions: tuple[int, int]  # the room's, and the length of its match's log


def stored(room_ids: Collection[int]) -> dict[int, Stored]:
    rooms = Room.objects.filter(pk__in=room_ids).annotate(last=log.last_entry("match_id", "number"))
    return {
        room_id: Stored(code, (version, 0 if last is None else last + 1))
        for room_id, code, version, last in rooms.values_list("pk", "code", "version", "last")
    }
