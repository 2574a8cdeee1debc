"""Where a live match stands. It follows from the log alone, so every worker and every restart agrees."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from django.conf import settings

from games import engine
from games.engine import Rules, State, View, events
from games.engine.scoring import as_round_ended
from games.live.play import pace
from games.models import Entry, TimeControl
from games.models.outage import LONG_OUTAGE, WAIT_AFTER_SUSPENSION, WAIT_FOR_RETURN
from games.models.time_control import LATE

Kind, Actor = Entry.Kind, Entry.Actor

# Seconds.
AFTER_DRAW = 3.0  # the least that a turn has left once a card is drawn
RECONNECT_TIME = 30.0  # after an outage, timeouts are forgiven for this long

RECENT_HAPPENINGS = 6


@dataclass(frozen=True, slots=True, repr=False)
class Terms:
    """What is fixed at the deal."""

    match_id: int
    room_id: int
    slug: str
    rules: Rules
    seed: str
    time_control: TimeControl
    bots: tuple[str, ...]  # each seat's level; "" for a person
    people: frozenset[int]

    @property
    def alone(self) -> bool:
        """One person, and bots."""
        return len(self.people) == 1


class PlainEntry(NamedTuple):
    """An entry, as it is held in memory and passed between workers."""

    kind: str
    seat: int | None
    actor: str
    payload: str
    at: float


# What the commentary reports: the engine's events, and entries that are not moves.
Happening: TypeAlias = events.Event | PlainEntry


class Position(NamedTuple):
    terms: Terms
    state: State
    shown: State  # the state, except between rounds, when the last one stays on the table
    version: int = 0  # entries so far
    moves: int = 0
    recent: tuple[Happening, ...] = ()
    ended_round: events.RoundEnded | None = None  # set between rounds and at the end
    continued: frozenset[int] = frozenset()
    stand_ins: frozenset[int] = frozenset()  # leavers included
    leavers: frozenset[int] = frozenset()
    removed: frozenset[int] = frozenset()  # the leavers who did not choose to
    timed_out: frozenset[int] = frozenset()  # seats whose last turn ran out
    aborted: bool = False
    clock_from: float = 0.0  # when this turn or pause began
    deadline: float = 0.0  # when it runs out
    bot_at: float = 0.0
    bot_pace: str = pace.USUAL_PACE
    pace_changes: int = 0
    forgive_until: float = 0.0  # timeouts before this do not count towards a stand-in
    # After a long outage: the people who have yet to return, and until when their turns wait for them.
    missing: frozenset[int] = frozenset()
    wait_until: float = 0.0
    deserted: bool = False  # none of them has returned
    suspended: bool = False  # every clock has stopped, since `clock_from`

    @property
    def over(self) -> bool:
        return self.aborted or self.state.turn is None

    @property
    def paused(self) -> bool:
        return self.ended_round is not None and not self.over

    @property
    def abandoned(self) -> bool:
        return self.leavers == self.terms.people

    @property
    def awaited(self) -> frozenset[int]:
        """The people who have yet to tap Continue."""
        return self.terms.people - self.stand_ins - self.continued if self.paused else frozenset()

    @property
    def person_on_turn(self) -> bool:
        turn = self.shown.turn
        return turn in self.terms.people and turn not in self.stand_ins and not self.suspended

    @property
    def awaits(self) -> int | None:
        """The seat of the person whose move the table waits for."""
        return self.shown.turn if self.person_on_turn else None

    @property
    def on_the_clock(self) -> bool:
        return self.terms.time_control.timed and self.person_on_turn

    @property
    def awaits_return(self) -> bool:
        return self.shown.turn in self.missing

    @property
    def due(self) -> float | None:
        """When the server must act, if nobody else has."""
        if self.over or self.suspended:
            return None
        if self.abandoned:
            return self.clock_from
        if self.awaits_return:
            return max(self.deadline, self.wait_until)
        return self.deadline if self.ended_round or self.person_on_turn else self.bot_at

    def time_left(self, now: float) -> float:
        """Until `due`. If the clock was set back, bots and the pause go on at once."""
        due = self.due
        assert due is not None
        return 0.0 if now < self.clock_from - LATE and not self.person_on_turn else due - now

    def owed_a_fresh_turn(self, now: float, last_outage_at: float) -> bool:
        control, due = self.terms.time_control, self.due or 0.0
        return self.person_on_turn and control.owes_a_fresh_turn(self.clock_from, due, now, last_outage_at)

    def owed_a_wait(self, now: float, last_outage_at: float) -> bool:
        """Whether a timed table has stood still for so long that its people will have left their phones."""
        if self.suspended or not (self.terms.time_control.brisk and self.terms.people - self.stand_ins):
            return False
        wait_cut_short = self.awaits_return and self.owed_a_fresh_turn(now, last_outage_at)
        return wait_cut_short or -self.time_left(now) >= LONG_OUTAGE.total_seconds()

    def time_owed(self, outages: Iterable[tuple[float, float]]) -> float:
        return self.terms.time_control.time_owed(self.clock_from, outages) if self.person_on_turn else 0.0

    def view(self, seat: int | None) -> View:
        return engine.view_of(self.shown, seat)

    def involved_since(self, before: "Position") -> Collection[int | None]:
        """The seats that may have something of their own to see. The rest see what a spectator does."""
        if self.version > before.version + 1 or self.ended_round or before.ended_round:
            return range(len(self.terms.bots))
        return before.shown.turn, self.shown.turn


def opening(terms: Terms) -> Position:
    state = engine.start(terms.rules, len(terms.bots), terms.seed)
    return Position(terms, state, state)


def advance(position: Position, entry: PlainEntry) -> tuple[Position, tuple[Happening, ...]]:
    """The position after one more entry, and what happened. Raises EngineError for an illegal move."""
    if entry.kind == Kind.MOVE:
        changes, happenings = _after_move(position, entry)
    else:
        changes, happenings = _after_other(position, entry)
    recent = (position.recent + happenings)[-RECENT_HAPPENINGS:]
    return position._replace(version=position.version + 1, recent=recent, **changes), happenings  # type: ignore[arg-type]


Changes: TypeAlias = tuple[dict[str, object], tuple[Happening, ...]]


def _after_move(position: Position, entry: PlainEntry) -> Changes:
    move = engine.parse_move(entry.payload)
    state, happened = engine.apply(position.state, move)
    changes: dict[str, object] = {"state": state, "shown": state, "moves": position.moves + 1}
    if entry.actor == Actor.PLAYER and entry.seat in position.timed_out:
        changes["timed_out"] = position.timed_out - {entry.seat}
    if state.over or state.round != position.state.round:
        # The engine has dealt again already. That is shown only once the pause is over.
        ended = next(event for event in happened if isinstance(event, events.RoundEnded))
        no_hurry = position.terms.alone and not position.terms.time_control.timed
        pause = pace.BETWEEN_ROUNDS_ALONE if no_hurry else pace.BETWEEN_ROUNDS
        changes |= {
            "shown": as_round_ended(position.state, move, ended),
            "ended_round": ended,
            "clock_from": entry.at,
            "deadline": entry.at + pause * settings.PACE,
        }
        return changes, happened if state.over else happened[:-1]
    changes |= _new_turn(position, entry.at, after_power=len(happened) > 1)
    if state.drawn:
        changes["clock_from"] = position.clock_from
        changes["deadline"] = max(position.deadline, entry.at + AFTER_DRAW)
    return changes, happened


def _after_other(position: Position, entry: PlainEntry) -> Changes:
    seat = frozenset({entry.seat})
    on_turn = entry.seat == position.shown.turn
    changes: dict[str, object]
    match entry.kind:
        case Kind.DEAL:
            changes = {"shown": position.state, "ended_round": None, "continued": frozenset()}
            shown_at = entry.at + pace.DEAL_SHOWN * settings.PACE
            changes |= {
                "clock_from": entry.at,
                "deadline": position.terms.time_control.due(shown_at),
                "bot_at": shown_at,
            }
            return changes, position.state.history
        case Kind.PACE:
            return {"bot_pace": entry.payload, "pace_changes": position.pace_changes + 1}, ()
        case Kind.CONTINUE:
            return {"continued": position.continued | seat}, ()
        case Kind.TIMEOUT:
            # Someone who is missing times out only once the wait is over for everyone.
            changes = {"missing": frozenset()} if position.awaits_return else {}
            if entry.at >= position.forgive_until:
                changes["timed_out"] = position.timed_out | seat
        case Kind.STAND_IN:
            changes = {"stand_ins": position.stand_ins | seat}
        case Kind.LEAVE:
            changes = {"stand_ins": position.stand_ins | seat, "leavers": position.leavers | seat}
            changes["missing"] = position.missing - seat
            if entry.actor != Actor.PLAYER:
                changes["removed"] = position.removed | seat
        case Kind.RETURN:
            changes = {"stand_ins": position.stand_ins - seat, "timed_out": position.timed_out - seat}
            changes |= {"missing": position.missing - seat, "deserted": False}
            if on_turn and not position.suspended:
                changes |= _new_turn(position, entry.at)
        case Kind.GRACE if entry.payload:
            changes = {"clock_from": entry.at, "deadline": position.deadline + float(entry.payload)}
        case Kind.GRACE:
            changes = {"timed_out": frozenset(), "forgive_until": entry.at + RECONNECT_TIME}
            changes |= _new_turn(position, entry.at)
        case Kind.WAIT:
            changes = {
                "missing": position.terms.people - position.stand_ins,
                "wait_until": entry.at + WAIT_FOR_RETURN.total_seconds(),
                "deserted": True,
                "timed_out": frozenset(),
                **_new_turn(position, entry.at),
            }
        case Kind.SUSPEND:
            changes = {"suspended": True, "clock_from": entry.at}
        case Kind.RESUME:
            changes = _after_resuming(position, entry.at)
        case Kind.ABORT:
            changes = {"aborted": True, "shown": position.shown._replace(turn=None, drawn=None, penalty=0)}
            changes["suspended"] = False
        case _:
            raise ValueError(f"The log holds an entry of the unknown kind {entry.kind!r}.")
    return changes, (entry,)


def _after_resuming(position: Position, at: float) -> dict[str, object]:
    """The turn or the pause between rounds starts again. After a long stop, it waits for sleeping phones."""
    changes = {"suspended": False, "timed_out": frozenset(), "forgive_until": at + RECONNECT_TIME}
    changes |= _new_turn(position, at)
    if position.ended_round:
        changes["deadline"] = at + pace.BETWEEN_ROUNDS * settings.PACE
    if position.missing or at - position.clock_from >= LONG_OUTAGE.total_seconds():
        changes["missing"] = position.terms.people - position.stand_ins
        changes["wait_until"] = at + WAIT_AFTER_SUSPENSION.total_seconds()
        changes["deserted"] = False
    return changes


def _new_turn(position: Position, at: float, after_power: bool = False) -> dict[str, object]:
    delays = pace.BOT_DELAYS[position.bot_pace]
    bot_delay = delays.after_power if after_power else delays.usual
    return {
        "clock_from": at,
        "deadline": position.terms.time_control.due(at),
        "bot_at": at + bot_delay * settings.PACE,
    }
