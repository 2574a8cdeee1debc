"""What a table looks like from each seat. Cards come only from that seat's view, so none can leak."""

import hashlib
import time
from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import Any, TypeAlias

from django.utils.safestring import SafeString

from games.engine import Rules, seed_hash
from games.engine.cards import RANK, Card
from games.engine.choices import calls_due, choices
from games.engine.sides import partner_of, side_of
from games.live.play.position import Happening, Position
from games.live.screens import fragments, results
from games.live.screens.commentary import log_lines, names_for
from games.live.tables.snapshot import Nameplate, Snapshot
from games.text.prompts import prompt
from games.text.sides import side_name

# A fragment's function, then its arguments. While those stay equal, there is nothing to send.
Part: TypeAlias = tuple[Any, ...]

# How many opponents sit down each edge of the table, by how many there are. The rest sit across it.
_EACH_EDGE = (0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 3, 3, 3)


class Screen:
    """Valid for as long as the match and who plays each seat stay the same."""

    __slots__ = ("_names", "position", "powers", "room")

    def __init__(self, room: Snapshot, position: Position | None) -> None:
        self.room = room
        self.position = position
        self.powers = _powers(position.terms.rules) if position else {}
        names = [nameplate.name for nameplate in room.nameplates]
        self._names = {seat: names_for(names, seat) for seat in (None, *range(len(names)))}

    def still_fits(self, room: Snapshot, position: Position | None) -> bool:
        shown = self.position
        if room is not self.room and room.result_key != self.room.result_key:
            return False
        if position is None or shown is None:
            return position is shown
        return (
            position.terms.slug == shown.terms.slug
            and position.stand_ins == shown.stand_ins
            and position.leavers == shown.leavers
            and position.over == shown.over
            and position.suspended == shown.suspended
        )

    def seat_of(self, player_id: int | None) -> int | None:
        """Where the player sits in the match. Anyone else watches, and so does a leaver."""
        if self.position is None or player_id is None:
            return None
        seat = next(
            (nameplate.seat for nameplate in self.room.nameplates if nameplate.player_id == player_id), None
        )
        return None if seat in self.position.leavers else seat

    @property
    def hints(self) -> bool:
        return self.position is not None and self.position.terms.alone and self.room.policy.hints

    def public_parts(self) -> list[Part]:
        position = self.position
        if position is None:
            return []
        view = position.view(None)
        top, few = view.top, view.rules.call_from
        return [
            (fragments.pile, top, self.powers[top]),
            (fragments.flow, view.suit, view.direction, view.penalty),
            (fragments.stock, view.stock),
            (fragments.round_name, view.round, view.rules.end_by, view.rules.end_at),
            (self._pause, view.round if position.paused and not position.suspended else None),
            *[(fragments.count, seat, cards, cards <= few) for seat, cards in enumerate(view.counts)],
            *[(fragments.score, seat, points) for seat, points in enumerate(view.scores)],
        ]

    def private_parts(self, seat: int | None, sort_by: str) -> list[Part]:
        position = self.position
        if position is None or seat is None:
            return []
        view = position.view(seat)
        calls = view.rules.calls, calls_due(view)
        if view.turn != seat or seat in position.stand_ins or position.suspended:
            return [
                (fragments.hand, () if position.ended_round else view.hand, {}, None, self.powers, sort_by),
                (fragments.controls, *calls, False, False, 0),
            ]
        return [
            (fragments.hand, view.hand, choices(view), view.drawn, self.powers, sort_by),
            (fragments.controls, *calls, view.can_draw, view.can_pass, view.penalty),
        ]

    def status(self, seat: int | None) -> str:
        """The one part that changes with every move, so it is not worth a template or a cache."""
        position = self.position
        assert position
        turn = position.shown.turn
        marks = f'data-version="{position.moves}"'
        if position.over:
            return f'<p id="status" data-phase="over" {marks}>The match is over</p>'
        if position.suspended:
            return f'<p id="status" data-phase="playing" {marks}>Paused</p>'
        if turn is None:
            words = "Between rounds"
            marks += " data-awaited" if seat in position.awaited else ""
        elif turn != seat and position.awaits_return:
            minutes = max(1, ceil((position.wait_until - position.clock_from) / 60))
            words = f"Waiting up to {minutes} min for {self._names[None][turn]}"
        elif turn != seat:
            words = f"{self._names[None][turn]} to play"
        elif turn in position.stand_ins:
            words = "A bot is playing for you"
        else:
            words = prompt(position.view(seat))
            marks += " data-my-turn"
        if turn is not None:
            marks += f' data-turn="{turn}"'
        if turn is None or (position.on_the_clock and not position.awaits_return):
            marks += f' data-left="{max(position.deadline - time.time(), 0):.1f}"'
        return f'<p id="status" data-phase="playing" {marks}>{words}</p>'

    def commentary(self, happenings: Sequence[Happening]) -> str:
        """The same for every seat, until `as_read_by` fills the names in."""
        if not (happenings and self.position):
            return ""
        lines = log_lines(happenings, len(self.room.nameplates), self.position.terms.rules)
        return f'<ol id="commentary">{lines}</ol>'

    def as_read_by(self, seat: int | None, lines: str) -> str:
        return lines.format(*self._names[seat])

    def whole(self, player_id: int | None, sort_by: str) -> SafeString:
        if self.position is None:
            return fragments.render("waiting_placeholder", code=self.room.code)
        return fragments.render("stage", **self.stage_context(player_id, sort_by))

    def stage_context(self, player_id: int | None, sort_by: str) -> dict[str, Any]:
        """For table/stage.html, or a template that extends it."""
        position = self.position
        assert position
        seat = self.seat_of(player_id)
        pile, flow, stock, round_name, pause, *figures = [part[0](*part[1:]) for part in self.public_parts()]
        nameplates, rules = self.room.nameplates, position.terms.rules
        # Clockwise from the viewer's left. A spectator looks over the first seat's shoulder.
        near = seat or 0
        pods = [
            self._pod(nameplate, seat, count, score)
            for nameplate, count, score in zip(nameplates, figures, figures[len(nameplates) :], strict=False)
        ]
        others = pods[near + 1 :] + pods[:near]
        edge = _EACH_EDGE[len(others)]
        private = [part[0](*part[1:]) for part in self.private_parts(seat, sort_by)]
        timer, stand_in = (
            position.terms.time_control.seconds,
            seat in position.stand_ins and not position.over,
        )
        return {
            "room": self.room,
            "slug": position.terms.slug,
            "rules": rules,
            "rules_id": _rules_id(rules, len(nameplates)),
            "line_up": self._line_up(rules, seat) if rules.partners else "",
            "timer": timer,
            "brisk": position.terms.time_control.brisk,
            "seed_hash": seed_hash(position.terms.seed),
            "seat": seat,
            "near": pods[near],
            "edges": {
                "left": others[:edge],
                "across": others[edge : len(others) - edge],
                "right": others[len(others) - edge :],
            },
            "status": SafeString(self.status(seat)),
            "log": SafeString(self.as_read_by(seat, log_lines(position.recent, len(nameplates), rules))),
            "parts": {"pile": pile, "flow": flow, "stock": stock, "round": round_name, "pause": pause},
            # In a whole table these are plain children, not swaps of their own.
            "private": [SafeString(part.replace(' hx-swap-oob="morph"', "", 1)) for part in private],
            "removed": any(nameplates[gone].player_id == player_id for gone in position.removed),
            "alone": position.terms.alone,
            "hints": self.hints,
            "suspended": position.suspended,
            "stand_in": stand_in,
            "prompts": fragments.prompts(rules, timer, stand_in, position.terms.alone),
            "result": results.result(self.room, position, player_id) if position.over else None,
        }

    def _away(self, nameplate: Nameplate) -> str:
        assert self.position
        if nameplate.seat in self.position.leavers:
            return "left"
        return "away" if nameplate.seat in self.position.stand_ins else ""

    def _pod(self, nameplate: Nameplate, viewer: int | None, count: str, score: str) -> SafeString:
        assert self.position
        seat, side, named_partner = nameplate.seat, "", None
        if (partner := partner_of(self.position.terms.rules, seat)) is not None:
            side = "ours" if (viewer or 0) in (seat, partner) else "theirs"
            # Only a spectator needs to be told every partner's name.
            named_partner = self.room.nameplates[partner] if viewer is None else None
        away = self._away(nameplate)
        return fragments.seat(nameplate, seat == viewer, away, side, named_partner, count, score)

    def _line_up(self, rules: Rules, seat: int | None) -> SafeString:
        """The viewer's own side comes first."""
        near = seat or 0
        sides = (side_name(self._names[None], side_of(rules, one), seat) for one in (near, near + 1))
        return SafeString(" against ".join(sides))

    def _pause(self, round: int | None) -> SafeString:
        return results.pause(self.room.nameplates, self.position if round else None)


def changed(before: Sequence[Part], after: Sequence[Part]) -> str:
    """The HTML of the parts that differ."""
    return "".join([part[0](*part[1:]) for old, part in zip(before, after, strict=True) if old != part])


@lru_cache(256)
def _rules_id(rules: Rules, players: int) -> str:
    """While this stays the same, a page need not fetch the rules again."""
    return hashlib.sha256(f"{rules}{players}".encode()).hexdigest()[:12]


@lru_cache(256)
def _powers(rules: Rules) -> dict[Card, str]:
    return {card: fragments.power_marks(card, rules) for card in RANK}
