"""The normal bot: greedy, but with a partner it first follows a few plain rules for its side."""

from random import Random

from games.bots.hard.choices import Choice, after_move, playing_moves
from games.bots.hard.memory import recall
from games.bots.hard.reading import NEARLY_OUT, Reading
from games.bots.simple import greed, greedy
from games.engine import DRAW, Move, Power, View
from games.engine.cards import Suit
from games.engine.legality import is_same_rank


def normal(view: View, rng: Random | None = None) -> Move:
    if not view.rules.partners:
        return greedy(view)
    reading = Reading(view, recall(view))
    return max(playing_moves(view), key=lambda move: _appeal(reading, move), default=DRAW)


def _appeal(reading: Reading, move: Move) -> tuple[float, ...]:
    """The rules, the most important first."""
    view, after = reading.view, after_move(reading.view, move)
    return (
        not after.hand,
        not _skips_partner(view, move),
        -_danger(reading, after),
        *_help(reading, after),
        *greed(view, move.cards),
        (reading.sets.of(after.hand) & reading.sets.suit[move.suit]).bit_count() if move.suit else 0,
    )


def _skips_partner(view: View, move: Move) -> bool:
    """R15."""
    skips = view.rules.power[move.cards[-1]] is Power.SKIP
    return skips and len(move.cards) > 1 and is_same_rank(view.rules, move.cards)


def _danger(reading: Reading, after: Choice) -> int:
    """Above 0 if an opponent who is nearly out gets a free turn."""
    if after.penalty or after.turn not in reading.opponents:
        return 0
    return max(0, NEARLY_OUT + 1 - reading.view.counts[after.turn])


def _help(reading: Reading, after: Choice) -> tuple[int, ...]:
    """For a partner who is nearly out: no penalty that may reach them, their suit, and the turn."""
    partner, sets = reading.partner, reading.sets
    if partner is None or reading.view.counts[partner] > NEARLY_OUT:
        return ()
    answers = sets.fitting(after.top, after.suit, after.penalty) & reading.unseen if after.penalty else 0
    may_be_passed_on = answers & (sets.power[Power.TAKE] | sets.power[Power.JOKER])
    return not may_be_passed_on, _liking(reading, partner, after.suit), after.turn == partner


def _liking(reading: Reading, seat: int, suit: Suit) -> int:
    """-1 for a suit that the seat seems to lack, and 1 for the one that it named."""
    holds = {other: reading.odds(seat).holds(cards) for other, cards in reading.sets.suit.items()}
    if holds[suit] < max(holds.values()) / 4:
        return -1
    return reading.tells[seat].named and reading.tells[seat].chose == suit
