"""An ended match as the frames of a replay, with every hand face up."""

from collections.abc import Iterable, Iterator
from html import escape
from typing import Any, NamedTuple

from django.utils.safestring import SafeString

from games.engine import State, events
from games.engine.cards import JOKER, RANK, RANKS, SUIT, Card
from games.engine.record import Record, as_record
from games.engine.scoring import as_round_ended
from games.text.log import NOTES, narrate


class Frame(NamedTuple):
    text: str
    round: int
    # Only the hands that this frame changed, as "seat:card card,seat:card".
    hands: str
    top: Card
    suit: str
    turn: int | None
    direction: int
    penalty: int
    stock: int


class Moves(NamedTuple):
    html: SafeString
    last: int  # the last frame's number


def frames(record: dict[str, Any]) -> Iterator[Frame]:
    """One frame for each deal and each move. The record is one that Match.record made."""
    shown: dict[int, tuple[Card, ...]] = {}
    for text, state in _positions(as_record(record)):
        changed = {seat: hand for seat, hand in enumerate(state.hands) if shown.get(seat) != hand}
        shown |= changed
        hands = ",".join(f"{seat}:{' '.join(sorted(hand, key=_order))}" for seat, hand in changed.items())
        yield Frame(
            text,
            state.round,
            hands,
            state.top,
            state.suit,
            state.turn,
            state.direction,
            state.penalty,
            len(state.stock),
        )


def as_list_items(shown: Iterable[Frame]) -> Moves:
    """A template would take ten times as long over a long match."""
    items = [
        f'<li data-round="{frame.round}" data-hands="{frame.hands}" '
        f'data-pile="{frame.top} {frame.suit} {frame.stock} {frame.penalty} {frame.direction}" '
        f'data-turn="{"" if frame.turn is None else frame.turn}">{escape(frame.text)}</li>'
        for frame in shown
    ]
    return Moves(SafeString("".join(items)), len(items) - 1)


def _positions(record: Record) -> Iterator[tuple[str, State]]:
    names = record.players
    notes: dict[int, list[str]] = {}
    for at, seat, kind in record.incidents:
        notes.setdefault(at, []).append(NOTES[kind].format("" if seat is None else names[seat]))

    def tell(happened: Iterable[events.Event], before: Iterable[str] = ()) -> str:
        return " ".join([*before, *(narrate(event, names, record.rules) for event in happened)])

    state = record.deal()
    yield tell(state.history), state
    for step in record.steps():
        state, noted = step.after, notes.pop(step.at, ())
        if state.round == step.before.round:
            yield tell(step.happened, noted), state
            continue
        ended = next(event for event in step.happened if isinstance(event, events.RoundEnded))
        yield tell(step.happened[: -len(state.history)], noted), as_round_ended(step.before, step.move, ended)
        yield tell(state.history), state
    for late in notes.values():
        yield tell((), late), state._replace(turn=None)


def _order(card: Card) -> tuple[int, int]:
    """Suits alternate in colour, with Jokers last."""
    return (4, 0) if card == JOKER else ("CDSH".index(SUIT[card]), RANKS.index(RANK[card]))
