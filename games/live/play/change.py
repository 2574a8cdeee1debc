"""Deciding what goes into the log. People, bots, the clock and admins all come through here."""

from collections.abc import Collection, Iterable
from random import Random

from games import bots
from games.engine import EngineError, parse_move
from games.engine.choices import only_move
from games.live.play.pace import CHANGES_A_MATCH
from games.live.play.position import Actor, Happening, Kind, PlainEntry, Position, advance
from games.refusals import Refused
from games.text.refusals import explain

STAND_IN_LEVEL = "normal"
# An abandoned match is finished in commits of about this many entries, so other tables get their turn.
ABANDONED_BATCH = 60


class Change:
    """Entries to be committed together, and the position that they lead to."""

    __slots__ = ("afterwards", "before", "entries", "happenings", "now", "position")

    def __init__(self, position: Position, now: float) -> None:
        self.before = self.position = position
        self.now = now
        self.entries: list[PlainEntry] = []
        # For each entry: when the server must next act, and whose move it waits for.
        self.afterwards: list[tuple[float | None, int | None]] = []
        self.happenings: list[Happening] = []

    def add(self, entry: PlainEntry) -> None:
        self.position, happenings = advance(self.position, entry)
        self.entries.append(entry)
        self.afterwards.append((self.position.due, self.position.awaits))
        self.happenings += happenings

    def deal(self) -> None:
        self._note(Kind.DEAL, None, Actor.CLOCK)

    def move(self, seat: int, seen: int, text: str) -> None:
        """A person's move, made when they had seen `seen` moves."""
        position = self._live()
        if position.suspended:
            raise Refused("Play is paused, so nobody can move until it resumes.")
        if seat in position.stand_ins:
            raise Refused("A bot is playing for you. Tap “I’m back” to take your seat again.")
        if seen != position.moves:
            raise Refused("The table had moved on, so that move was not made.")
        if position.ended_round:
            raise Refused("The next round hasn’t started yet.")
        if seat != position.state.turn:
            raise Refused("It isn’t your turn.")
        self.come_back(seat)
        try:
            self._move(Actor.PLAYER, str(parse_move(text)))
        except EngineError as error:
            raise Refused(explain(error)) from error

    def carry_on(self, seat: int) -> None:
        """A tap on Continue."""
        if seat in self.position.awaited:
            self._note(Kind.CONTINUE, seat, Actor.PLAYER)
            self._deal_if_ready()

    def set_pace(self, bot_pace: str) -> None:
        """How fast the bots move. Only someone who has the table to themselves can say."""
        position = self.position
        may_change = position.terms.alone and not position.over and position.pace_changes < CHANGES_A_MATCH
        if may_change and bot_pace != position.bot_pace:
            (seat,) = position.terms.people
            self.add(PlainEntry(Kind.PACE, seat, Actor.PLAYER, bot_pace, self.now))

    def come_back(self, seat: int) -> None:
        position = self._live()
        if seat in position.leavers:
            raise Refused("You left this match, so a bot has your seat.")
        if seat in position.stand_ins or seat in position.missing:
            self._note(Kind.RETURN, seat, Actor.PLAYER)

    def hand_to_bot(self, seat: int) -> None:
        position = self._live()
        if position.person_on_turn and position.shown.turn == seat:
            self._note(Kind.STAND_IN, seat, Actor.OTHER)

    def leave(self, seat: int, actor: str) -> None:
        position = self.position
        if not position.over and seat in position.terms.people - position.leavers:
            self._note(Kind.LEAVE, seat, actor)
            self._deal_if_ready()

    def abort(self, actor: str) -> None:
        if not self.position.over:
            self._note(Kind.ABORT, None, actor)

    def suspend(self) -> None:
        """Nobody may move meanwhile: with no clock, whoever stayed at their phone could think at leisure."""
        if not (self.position.over or self.position.suspended):
            self._note(Kind.SUSPEND, None, Actor.ADMIN)

    def resume(self) -> None:
        if self.position.suspended:
            self._note(Kind.RESUME, None, Actor.ADMIN)

    def finish(self) -> None:
        """The time cap: a bot makes every move that is left, for every seat."""
        while not (self.position.over or self.position.suspended):
            self.step(Actor.CAP, STAND_IN_LEVEL)

    def make_forced_moves(self, seats: Collection[int]) -> None:
        """Move for these seats for as long as one of them is on turn and has no choice."""
        while (seat := self.position.awaits) in seats and (move := only_move(self.position.view(seat))):
            self._move(Actor.FORCED, str(move))

    def keep_time(self, last_outage_at: float, outages: Iterable[tuple[float, float]] = ()) -> None:
        """Do whatever is due: a bot's move, a timeout, a deal, or giving time back after an outage.

        `last_outage_at` is when this worker last started or lost its database. `outages` are the site's.
        """
        position = self.position
        if position.over or position.suspended:
            return
        if position.owed_a_wait(self.now, last_outage_at):
            self._note(Kind.WAIT, None, Actor.CLOCK)
        elif position.owed_a_fresh_turn(self.now, last_outage_at):
            self._note(Kind.GRACE, position.shown.turn, Actor.CLOCK)
        elif owed := position.time_owed(outages):
            self.add(PlainEntry(Kind.GRACE, position.shown.turn, Actor.CLOCK, f"{owed:.0f}", self.now))
        elif position.time_left(self.now) > 0:
            return
        elif position.abandoned:
            while not self.position.over and len(self.entries) < ABANDONED_BATCH:
                self.step(Actor.BOT, STAND_IN_LEVEL)
        elif position.on_the_clock and not position.deserted:
            self._time_out()
        elif position.person_on_turn:
            self.abort(Actor.CLOCK)
        else:
            self.step(Actor.BOT)

    def step(self, actor: str, level: str | None = None) -> None:
        """End the pause, or let a bot choose the next move: the seat's own, unless a level is given."""
        position = self.position
        seat = position.shown.turn
        if seat is None:
            self.deal()
            return
        level = level or position.terms.bots[seat] or STAND_IN_LEVEL
        # Seeded, so that two workers racing to move a bot agree.
        chance = Random(f"{position.terms.slug}:{position.moves}")
        self._move(actor, str(bots.choose(level, position.view(seat), chance)))

    def _deal_if_ready(self) -> None:
        if self.position.paused and not (self.position.awaited or self.position.suspended):
            self.deal()

    def _time_out(self) -> None:
        seat = self.position.shown.turn
        second_in_a_row = seat in self.position.timed_out
        self._note(Kind.TIMEOUT, seat, Actor.CLOCK)
        self.step(Actor.CLOCK)
        if self.position.shown.drawn:
            self.step(Actor.CLOCK)
        if second_in_a_row and not self.position.over:
            self._note(Kind.STAND_IN, seat, Actor.CLOCK)

    def _move(self, actor: str, text: str) -> None:
        self.add(PlainEntry(Kind.MOVE, self.position.state.turn, actor, text, self.now))
        if self.position.paused and self.position.deadline <= self.now:
            self.deal()

    def _note(self, kind: str, seat: int | None, actor: str) -> None:
        self.add(PlainEntry(kind, seat, actor, "", self.now))

    def _live(self) -> Position:
        if self.position.over:
            raise Refused("The match is over.")
        return self.position
