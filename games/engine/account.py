"""A match record told as lines of text."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence

from games.engine.cards import RANK, Card
from games.engine.events import Dealt, Event, MatchEnded, RoundEnded
from games.engine.narration import narrate
from games.engine.record import Incident, Record, replay
from games.engine.scoring import places
from games.engine.shuffle import seed_hash
from games.engine.state import State

LONGEST_NAME = 40

_INCIDENTS = {
    "timeout": "{} ran out of time.",
    "stand-in": "A bot stood in for {}.",
    "return": "{} came back.",
    "leave": "{} left, and a bot took the seat.",
    "abort": "The match was aborted.",
}
_MARGIN = " " * 6


def account(record: Record, each: bool = False) -> Iterator[str]:
    """With `each`, the hands follow every move. Raises BadMove on reaching one."""
    names = [_name(name, seat) for seat, name in enumerate(record.players)]
    incidents = defaultdict(list)
    for incident in record.incidents:
        incidents[min(incident.at, len(record.moves))].append(incident)
    for made, (state, happened) in enumerate(replay(record)):
        if not made:
            yield from _heading(record, names)
        yield from _move(made - 1, state, happened, names)
        if each and state.moves and not state.over:
            yield from _hands(state.hands, names)
        for incident in incidents[made]:
            yield f"{_MARGIN}({_incident(incident, names)})"
    yield ""
    yield from _ending(record, state, names)


def printable(text: str) -> str:
    """The text with anything that could steer a terminal written as an escape."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def _name(name: str, seat: int) -> str:
    name = name.strip() or f"Seat {seat}"
    return printable(name if len(name) <= LONGEST_NAME else f"{name[:LONGEST_NAME]}...")


def _heading(record: Record, names: Sequence[str]) -> Iterator[str]:
    rules = record.rules
    changes = ", ".join(f"{option} {json.dumps(value)}" for option, value in rules.changes().items())
    length = f"to {rules.end_at} points" if rules.end_by == "points" else _counted(rules.end_at, "round")
    yield f"Rules: {rules.preset}{f' with {changes}' if changes else ''}; {length}"
    yield f"Players: {', '.join(names)}"
    yield f"SHA-256 of the seed: {seed_hash(record.seed)}"


def _move(index: int, state: State, happened: Sequence[Event], names: Sequence[str]) -> Iterator[str]:
    told = [narrate(event, names) for event in happened if not isinstance(event, Dealt | MatchEnded)]
    if told:
        yield f"{index:>4}  {' '.join(told)}"
    for event in happened:
        if isinstance(event, RoundEnded):
            for line, points, score in zip(
                _hands(event.hands, names), event.points, state.scores, strict=True
            ):
                yield f"{line} ({_counted(points, 'point')}, total {score})"
        elif isinstance(event, Dealt):
            yield ""
            yield narrate(event, names)
            yield from _hands(state.hands, names)


def _hands(hands: Sequence[Sequence[Card]], names: Sequence[str]) -> Iterator[str]:
    for name, hand in zip(names, hands, strict=True):
        yield f"{_MARGIN}  {name}: {' '.join(sorted(hand, key=list(RANK).index)) or 'no cards'}"


def _incident(incident: Incident, names: Sequence[str]) -> str:
    who = "A player" if incident.seat is None else names[incident.seat]
    if incident.kind in _INCIDENTS:
        return _INCIDENTS[incident.kind].format(who)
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
            yield f"{place:>4}. {names[seat]}, {_counted(state.scores[seat], 'point')}{left}"
        return
    if aborted or state.turn is None:
        yield "An aborted match has no places."
    else:
        yield f"The record stops here, with {names[state.turn]} to move."
    for line, score in zip(_hands(state.hands, names), state.scores, strict=True):
        yield f"{line} (total {score})"


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
