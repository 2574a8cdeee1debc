"""A match record told as lines of text."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence

from games.engine.cards import RANK, Card
from games.engine.events import Dealt, Event, MatchEnded, RoundEnded
from games.engine.record import Incident, Record
from games.engine.rules import Rules
from games.engine.scoring import official_places
from games.engine.shuffle import seed_hash
from games.engine.sides import sides
from games.engine.state import State
from games.text.log import NOTES, narrate
from games.text.options import length
from games.text.sides import line_up, side_name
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
        told = [event for event in step.happened if not isinstance(event, Dealt | MatchEnded)]
        yield f"{step.at:>4}  {' '.join(narrate(event, names, record.rules) for event in told)}"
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
    if rules.partners:
        yield f"Partners: {line_up(rules, names)}"
    yield f"SHA-256 of the seed: {seed_hash(record.seed)}"


def _scores_and_deal(state: State, happened: Sequence[Event], names: Sequence[str]) -> Iterator[str]:
    for event in happened:
        if isinstance(event, RoundEnded):
            scores = zip(event.points, state.scores, strict=True)
            figures = [f"{counted(points, 'point')}, total {score}" for points, score in scores]
            yield from _scored_hands(state.rules, event.hands, names, figures)
        elif isinstance(event, Dealt):
            yield ""
            yield narrate(event, names)
            yield from _hands(state.hands, names)


def _hands(hands: Sequence[Sequence[Card]], names: Sequence[str]) -> Iterator[str]:
    for name, hand in zip(names, hands, strict=True):
        yield f"{_MARGIN}  {name}: {' '.join(sorted(hand, key=list(RANK).index)) or 'no cards'}"


def _scored_hands(
    rules: Rules, hands: Sequence[Sequence[Card]], names: Sequence[str], figures: Sequence[str]
) -> Iterator[str]:
    """Each seat's figure follows its hand. Partners share one, on a line of its own."""
    if rules.partners:
        yield from _hands(hands, names)
        for side in sides(rules, len(names)):
            yield f"{_MARGIN}  {side_name(names, side)}: {figures[side[0]]}"
    else:
        yield from (f"{line} ({figure})" for line, figure in zip(_hands(hands, names), figures, strict=True))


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
        yield from _standings(state, names, leavers)
        return
    if aborted or state.turn is None:
        yield "An aborted match has no places."
    else:
        yield f"The record stops here, with {names[state.turn]} to move."
    yield from _scored_hands(state.rules, state.hands, names, [f"total {score}" for score in state.scores])


def _standings(state: State, names: Sequence[str], leavers: frozenset[int]) -> Iterator[str]:
    """A line for each side. A leaver is placed apart from a partner who stayed."""
    places = official_places(state.rules, state.scores, leavers)
    lines = defaultdict(list)
    for side in sides(state.rules, len(names)):
        for seat in side:
            lines[places[seat], side].append(seat)
    for (place, _), seats in sorted(lines.items()):
        left = " (left, so placed last)" if seats[0] in leavers else ""
        yield f"{place:>4}. {side_name(names, seats)}, {counted(state.scores[seats[0]], 'point')}{left}"
