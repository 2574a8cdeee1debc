"""The ways in which a turn can end."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from games.bots.plays import Play, needs_suit, plays
from games.engine import DRAW, PASS, Move, Power, View
from games.engine.cards import SUIT, SUITS, Card, Suit, without
from games.engine.legality import is_same_rank

# These bound the thinking time. With ENOUGH choices found, extra turns are no longer followed up; of more
# than MOST, only those that shed the most cards are kept.
ENOUGH = 40
MOST = 60
# Drawing for power cards is strong, but two players who both do it can stall for ever. So once a round has
# had this many events, about a hundred moves, the bot plays whenever it can.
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


def choices(view: View, seat: int) -> list[Choice]:
    """Where a skip gives the seat another turn, that turn is part of the choice."""
    now = Choice((), view.hand, view.top, view.suit, view.penalty, view.direction, seat)
    waiting = deque(_following(view, now))
    found: dict[object, Choice] = {}
    while waiting:
        choice = waiting.popleft()
        if not choice.hand:
            return [choice]
        if choice.turn == seat and len(found) + len(waiting) < ENOUGH:
            discards = view.discards + tuple(card for move in choice.moves for card in move.cards)
            again = view._replace(hand=choice.hand, discards=discards, suit=choice.suit, drawn=None)
            waiting += _following(again, choice)
        else:
            found.setdefault((choice.moves[-1].action, *choice[1:]), choice)
    return sorted(found.values(), key=lambda choice: len(choice.hand))[:MOST]


def _following(view: View, now: Choice) -> Iterator[Choice]:
    found = plays(view)
    for cards in found:
        yield from _after_play(view, now, cards)
    if found and len(view.history) >= PATIENCE:
        return
    for move, allowed in ((DRAW, view.can_draw), (PASS, view.can_pass)):
        if allowed:
            turn = (now.turn + now.direction) % len(view.counts)
            yield Choice((*now.moves, move), now.hand, now.top, now.suit, 0, now.direction, turn)


def _after_play(view: View, now: Choice, cards: Play) -> Iterator[Choice]:
    rules, players, last = view.rules, len(view.counts), cards[-1]
    power = rules.power[last]
    times = len(cards) if is_same_rank(rules, cards) else 1
    penalty, direction, steps = 0, now.direction, 1
    if power is Power.TAKE:
        penalty = now.penalty
        for _ in range(times):
            penalty += penalty if penalty and rules.stacking == "double" else rules.take_amount
    elif power is Power.JOKER:
        penalty = now.penalty + rules.joker_amount
    elif power is Power.REVERSE and times % 2:
        direction = -direction
    elif power is Power.SKIP:
        steps += min(times, players - 1)
    turn = (now.turn + steps * direction) % players
    hand, call = without(now.hand, cards), view.must_call(len(cards))
    for named in SUITS if needs_suit(view, cards) else (None,):
        moves = (*now.moves, Move("play", cards, named, call))
        yield Choice(moves, hand, last, named or SUIT[last] or now.suit, penalty, direction, turn)
