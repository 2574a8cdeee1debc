"""A match record told as lines of text."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence

from games.engine.cards import RANK, Card
from games.engine.events import Dealt, Event, MatchEnded, RoundEnded
from games.engine.record import Incident, Record
from games.engine.scoring import places
from games.engine.shuffle import seed_hash
from games.engine.state import State
from games.text.log import NOTES, narrate
from games.text.options import length
from games.text.words import counted

LONGEST_NAME = 40

_MARGIN = " " * 6


def transcript(record: Record, each: bool = False) -> Iterator[str]:
    """With `each`, the hands follow every move. Raises BadMove on reaching one."""
    names = [_name(name, seat) for seat, name in enumerate(record.players)]
    notes = defaultdict(list)
    for incident in record.incidents:
        notes[min(incident.at, len(record.moves))].append(f"{_MARGIN}({_note(incident, names)})")
    state = record.deal()
    yield from _heading(record, names)
    yield from _scores_and_deal(state, state.history, names)
    yield from notes[0]
    for step in record.steps():
        state = step.after
        told = [narrate(event, names) for event in step.happened if not isinstance(event, Dealt | MatchEnded)]
        yield f"{step.at:>4}  {' '.join(told)}"
        yield from _scores_and_deal(state, step.happened, names)
        if each and state.moves and not state.over:
            yield from _hands(state.hands, names)
        yield from notes[step.at + 1]
    yield ""
    yield from _ending(record, state, names)


def printable(text: str) -> str:
    """The text with control characters written as escapes."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def _name(name: str, seat: int) -> str:
    name = name.strip() or f"Seat {seat}"
    return printable(name if len(name) <= LONGEST_NAME else f"{name[:LONGEST_NAME]}...")


def _heading(record: Record, names: Sequence[str]) -> Iterator[str]:
    rules = record.rules
    changes = ", ".join(f"{option} {json.dumps(value)}" for option, value in rules.changes().items())
    ruleset = f"{rules.preset} with {changes}" if changes else rules.preset
    yield f"Rules: {ruleset}; {length(rules).lower()}"
    yield f"Players: {', '.join(names)}"
    yield f"SHA-256 of the seed: {seed_hash(record.seed)}"


def _scores_and_deal(state: State, happened: Sequence[Event], names: Sequence[str]) -> Iterator[str]:
    for event in happened:
        if isinstance(event, RoundEnded):
            for line, points, score in zip(
                _hands(event.hands, names), event.points, state.scores, strict=True
            ):
                yield f"{line} ({counted(points, 'point')}, total {score})"
        elif isinstance(event, Dealt):
            yield ""
            yield narrate(event, names)
            yield from _hands(state.hands, names)


def _hands(hands: Sequence[Sequence[Card]], names: Sequence[str]) -> Iterator[str]:
    for name, hand in zip(names, hands, strict=True):
        yield f"{_MARGIN}  {name}: {' '.join(sorted(hand, key=list(RANK).index)) or 'no cards'}"


def _note(incident: Incident, names: Sequence[str]) -> str:
    who = "A player" if incident.seat is None else names[incident.seat]
    if incident.kind in NOTES:
        return NOTES[incident.kind].format(who)
    return f"{who}: {printable(incident.kind[:LONGEST_NAME])}."


def _ending(record: Record, state: State, names: Sequence[str]) -> Iterator[str]:
    aborted = any(incident.kind == "abort" for incident in record.incidents)
    if state.turn is None and not aborted:
        leavers = frozenset(
            seat for _, seat, kind in record.incidents if kind == "leave" and seat is not None
        )
        yield "The match is over."
        for place, seat in sorted((place, seat) for seat, place in enumerate(places(state.scores, leavers))):
            left = " (left, so placed last)" if seat in leavers else ""
            yield f"{place:>4}. {names[seat]}, {counted(state.scores[seat], 'point')}{left}"
        return
    if aborted or state.turn is None:
        yield "An aborted match has no places."
    else:
        yield f"The record stops here, with {names[state.turn]} to move."
    for line, score in zip(_hands(state.hands, names), state.scores, strict=True):
        yield f"{line} (total {score})"
