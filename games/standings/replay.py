"""An ended match as the steps of a replay, with every hand face up."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from games.engine import Rules, State, apply, events, parse_move, start
from games.engine.cards import JOKER, RANK, RANKS, SUIT, Card
from games.engine.narration import narrate

NOTES = {
    "timeout": "{} ran out of time.",
    "stand-in": "A bot stood in for {}.",
    "return": "{} came back.",
    "leave": "{} left.",
    "abort": "The match was stopped.",
}


class Step(NamedTuple):
    text: str
    round: int
    # Only the hands that this step changed, as "seat:card card,seat:card".
    hands: str
    top: Card
    suit: str
    turn: int | None
    direction: int
    penalty: int
    stock: int


def steps(record: dict[str, Any]) -> Iterator[Step]:
    """One step for each deal and each move. The record is one that Match.record made."""
    shown: dict[int, tuple[Card, ...]] = {}
    for text, state in _positions(record):
        changed = {seat: hand for seat, hand in enumerate(state.hands) if shown.get(seat) != hand}
        shown |= changed
        hands = ",".join(f"{seat}:{' '.join(sorted(hand, key=_order))}" for seat, hand in changed.items())
        yield Step(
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


def _positions(record: dict[str, Any]) -> Iterator[tuple[str, State]]:
    names = record["players"]
    notes: dict[int, list[str]] = {}
    for event in record["events"]:
        name = "" if event["seat"] is None else names[event["seat"]]
        notes.setdefault(event["at"], []).append(NOTES[event["kind"]].format(name))

    def tell(happened: Iterable[events.Event], before: Iterable[str] = ()) -> str:
        return " ".join([*before, *(narrate(event, names) for event in happened)])

    state = start(Rules.from_options(record["rules"]), len(names), record["seed"])
    yield tell(state.history), state
    for index, move in enumerate(map(parse_move, record["moves"])):
        before, (state, happened) = state, apply(state, move)
        if state.round == before.round:
            yield tell(happened, notes.pop(index, ())), state
            continue
        # The engine goes straight on to the next deal, so the round's last position is pieced together.
        ended = next(event for event in happened if isinstance(event, events.RoundEnded))
        pile = before.discards + move.cards
        last = before._replace(
            hands=ended.hands, discards=pile, suit=SUIT[pile[-1]] or before.suit, turn=None, penalty=0
        )
        yield tell(happened[: -len(state.history)], notes.pop(index, ())), last
        yield tell(state.history), state
    for late in notes.values():
        yield tell((), late), state._replace(turn=None)


def _order(card: Card) -> tuple[int, int]:
    """Suits alternate in colour, with Jokers last."""
    return (4, 0) if card == JOKER else ("CDSH".index(SUIT[card]), RANKS.index(RANK[card]))
