"""The ways in which a turn can end."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from games.bots.plays import needs_suit, plays
from games.engine import DRAW, PASS, Move, Power, View
from games.engine.cards import SUIT, SUITS, Card, Suit, without
from games.engine.legality import is_same_rank

# These bound the thinking time. Past SEARCH_LIMIT choices, extra turns are no longer searched. Past
# MOST_CHOICES, only those that shed the most cards are kept.
SEARCH_LIMIT = 40
MOST_CHOICES = 60
# The network has learnt to draw by choice only for a clear gain, but nothing in it rules out a stall. So once
# a round has had this many events, about a hundred moves, the bot plays whenever it can.
PATIENCE = 130


class Choice(NamedTuple):
    """Moves that one seat makes in a row, and the table after them, before any card is drawn."""

    moves: tuple[Move, ...]
    hand: tuple[Card, ...]
    top: Card
    suit: Suit
    penalty: int
    direction: int
    turn: int


def choices(view: View) -> list[Choice]:
    """Where a card gives the seat another turn, that turn is part of the choice."""
    return choices_from(view, _worth_trying(view))


def choices_from(view: View, first_moves: Iterable[Move]) -> list[Choice]:
    """The choices that start with one of these moves. If one goes out, only that one is given."""
    now = _now(view)
    waiting = deque(_after(view, now, move) for move in first_moves)
    found: dict[object, Choice] = {}
    while waiting:
        choice = waiting.popleft()
        if not choice.hand:
            return [choice]
        if choice.turn == now.turn and len(found) + len(waiting) < SEARCH_LIMIT:
            discards = view.discards + tuple(card for move in choice.moves for card in move.cards)
            again = view._replace(hand=choice.hand, discards=discards, suit=choice.suit, drawn=None)
            waiting += (_after(again, choice, move) for move in _worth_trying(again))
        else:
            found.setdefault((choice.moves[-1].action, *choice[1:]), choice)
    return sorted(found.values(), key=lambda choice: len(choice.hand))[:MOST_CHOICES]


def after_move(view: View, move: Move) -> Choice:
    """The table after that one move, even if it gives the seat another turn."""
    return _after(view, _now(view), move)


def playing_moves(view: View) -> list[Move]:
    """Each play, with each suit that it may name and any call that is due."""
    return [
        Move("play", cards, suit, view.must_call(len(cards)))
        for cards in plays(view)
        for suit in (SUITS if needs_suit(view, cards) else (None,))
    ]


def waiting_moves(view: View) -> list[Move]:
    """Drawing or keeping, whichever is allowed."""
    return [DRAW] if view.can_draw else [PASS] if view.can_pass else []


def seat_on_turn(view: View) -> int:
    if view.seat is None or not view.my_turn:
        raise ValueError("A bot needs the view of the seat on turn.")
    return view.seat


def is_patient(view: View) -> bool:
    return len(view.history) < PATIENCE


def _now(view: View) -> Choice:
    return Choice((), view.hand, view.top, view.suit, view.penalty, view.direction, seat_on_turn(view))


def _worth_trying(view: View) -> Iterator[Move]:
    playing = playing_moves(view)
    yield from playing
    if not playing or is_patient(view):
        yield from waiting_moves(view)


def _after(view: View, now: Choice, move: Move) -> Choice:
    rules, players, cards = view.rules, len(view.counts), move.cards
    penalty, direction, steps = 0, now.direction, 1
    top, suit = now.top, now.suit
    if cards:
        top, suit = cards[-1], move.suit or SUIT[cards[-1]] or suit
        power = rules.power[top]
        times = len(cards) if is_same_rank(rules, cards) else 1
        if power is Power.TAKE:
            penalty = now.penalty
            for _ in range(times):
                penalty += penalty if penalty and rules.stacking == "double" else rules.take_amount
        elif power is Power.JOKER:
            penalty = now.penalty + rules.joker_amount
        elif power is Power.REVERSE and times % 2:
            direction = -direction
            steps = 0 if rules.reverse_again and players == 2 else 1
        elif power is Power.SKIP:
            steps += min(times, players - 1)
        elif power is Power.AGAIN:
            steps = 0
    turn = (now.turn + steps * direction) % players
    return Choice((*now.moves, move), without(now.hand, cards), top, suit, penalty, direction, turn)
