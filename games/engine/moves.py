"""Moves and their notation: `draw`, `pass`, or `play CARD… [suit S] [call]`."""

from typing import Literal, NamedTuple

from games.engine.cards import RANK, SUITS, Card, Suit
from games.engine.errors import MalformedMove, Reason


class Move(NamedTuple):
    action: Literal["play", "draw", "pass"]
    cards: tuple[Card, ...] = ()
    suit: Suit | None = None
    call: bool = False

    def __str__(self) -> str:
        words = [self.action, *self.cards]
        if self.suit:
            words += ["suit", self.suit]
        if self.call:
            words.append("call")
        return " ".join(words)


DRAW = Move("draw")
PASS = Move("pass")


def play(*cards: Card, suit: Suit | None = None, call: bool = False) -> Move:
    return Move("play", cards, suit, call)


def parse_move(text: object) -> Move:
    """Read a move in any letter case and with any spacing."""
    words = text.upper().split() if isinstance(text, str) else []
    if words == ["DRAW"]:
        return DRAW
    if words == ["PASS"]:
        return PASS
    if words[:1] != ["PLAY"]:
        raise MalformedMove(Reason.NOT_A_MOVE, value=text)
    call = words[-1] == "CALL"
    cards = words[1:-1] if call else words[1:]
    suit = None
    if cards[-2:-1] == ["SUIT"]:
        *cards, _, suit = cards
        if suit not in SUITS:
            raise MalformedMove(Reason.NOT_A_SUIT, value=suit)
    if not cards:
        raise MalformedMove(Reason.NO_CARDS)
    for card in cards:
        if card in ("SUIT", "CALL"):
            raise MalformedMove(Reason.OUT_OF_ORDER, value=text)
        if card not in RANK:
            raise MalformedMove(Reason.NOT_A_CARD, value=card)
    return Move("play", tuple(cards), suit, call)
