"""The table's log. Each line also tells the page's script what to animate."""

from collections.abc import Sequence

from games.engine import events
from games.engine.narration import narrate
from games.live.position import Actor, Kind, Line, News

_NOTES = {
    Kind.TIMEOUT: "{} ran out of time.",
    Kind.STAND_IN: "{} went quiet, so a bot took over.",
    Kind.RETURN: "{} came back.",
    Kind.LEAVE: "{} left, and a bot took the seat.",
    Kind.GRACE: "{} got a fresh timer after a break in service.",
    Kind.ABORT: "The match was stopped.",
}


def log_line(item: News, names: Sequence[str]) -> str:
    """`names` must be escaped for HTML already."""
    if isinstance(item, Line):
        name = "" if item.seat is None else names[item.seat]
        removed = item.kind == Kind.LEAVE and item.actor != Actor.PLAYER
        words = (
            f"An admin removed {name}, and a bot took the seat."
            if removed
            else _NOTES[Kind(item.kind)].format(name)
        )
        return f'<li data-cue="{item.kind} {item.seat or 0}">{words}</li>'
    return f'<li data-cue="{_cue(item)}">{narrate(item, names)}</li>'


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
