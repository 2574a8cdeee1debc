"""The table's log. Each line also tells the page's script what to animate."""

import re
from collections.abc import Sequence
from functools import lru_cache

from django.utils.html import escape

from games.engine import DURBAN, Rules, events
from games.live.play.position import RECENT_HAPPENINGS, Actor, Happening, Kind, PlainEntry
from games.text.log import NOTES, REMOVED, narrate

# These never come twice, so a cache would only fill up with them. No other line depends on the rules.
_ONE_OFF = (PlainEntry, events.RoundEnded, events.MatchEnded)


def names_for(names: Sequence[str], seat: int | None) -> list[str]:
    """Everyone's name as that seat reads it: within a sentence, then at the start of one."""
    shown = ["you" if other == seat else f"<bdi>{escape(name)}</bdi>" for other, name in enumerate(names)]
    return [*shown, *("You" if name == "you" else name for name in shown)]


def log_lines(happenings: Sequence[Happening], players: int, rules: Rules) -> str:
    """HTML with a format field for each name, to be formatted with `names_for`."""
    recent = happenings[-RECENT_HAPPENINGS:]
    return "".join(
        [
            log_line(item, players, rules) if isinstance(item, _ONE_OFF) else _cached_line(item, players)
            for item in recent
        ]
    )


def log_line(item: Happening, players: int, rules: Rules = DURBAN) -> str:
    fields = [f"{{{seat}}}" for seat in range(players)]
    if isinstance(item, PlainEntry):
        cue, words = f"{item.kind} {item.seat or 0}", _note(item, fields)
    else:
        cue, words = _cue(item), narrate(item, fields, rules)
    words = re.sub(r"^\{(\d+)", lambda field: f"{{{players + int(field[1])}", words)
    return f'<li data-cue="{cue}">{words}</li>'


_cached_line = lru_cache(4096)(log_line)


def _note(entry: PlainEntry, names: Sequence[str]) -> str:
    name = "" if entry.seat is None else names[entry.seat]
    if entry.kind == Kind.LEAVE and entry.actor != Actor.PLAYER:
        return REMOVED.format(name)
    return NOTES[entry.kind].format(name)


def _cue(event: events.Event) -> str:
    """A word, the seat that it happens to, and a number."""
    match event:
        case events.Played(seat, cards):
            return f"play {seat} {len(cards)}"
        case events.Drew(seat, count):
            return f"draw {seat} {count}"
        case events.TookPenalty(seat, count):
            return f"take {seat} {count}"
        case events.Threatened(_, target, penalty):
            return f"penalty {target} {penalty}"
        case events.Blocked(seat):
            return f"block {seat}"
        case events.Skipped(_, skipped):
            return f"skip {' '.join(map(str, skipped))}"
        case events.Reversed(seat):
            return f"reverse {seat}"
        case events.PlaysAgain(seat):
            return f"again {seat}"
        case events.Called(seat, left):
            return f"call {seat} {left}"
        case events.MissedCall(seat, count):
            return f"missed {seat} {count}"
        case events.Dealt(round):
            return f"deal 0 {round}"
        case events.RoundEnded():
            return "round"
        case _:
            return ""
