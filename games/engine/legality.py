"""Checking a move, and naming the reason when it is refused."""

from collections.abc import Sequence
from itertools import pairwise

from games.engine.cards import JOKER, RANK, RANKS, SUIT, SUITS, Card
from games.engine.errors import IllegalMove, Reason
from games.engine.moves import Move
from games.engine.rules import Power, Rules
from games.engine.view import View, fits


def check(view: View, move: Move) -> None:
    """Raise IllegalMove unless the seat on turn, whose view this is, may make the move."""
    if move.action == "draw":
        reason = None if view.can_draw else _why_no_draw(view)
    elif move.action == "pass":
        reason = None if view.can_pass else Reason.MUST_PLAY_DRAWN if view.drawn else Reason.NOTHING_TO_KEEP
    else:
        reason = _why_no_lead(view, move.cards) or _why_not_together(view.rules, move.cards)
        reason = reason or _why_not_last(view, move)
    if reason:
        raise IllegalMove(reason, view=view, move=move)


def is_same_rank(rules: Rules, cards: Sequence[Card]) -> bool:
    """R15."""
    return rules.same_rank and cards[0] != JOKER and all(RANK[card] == RANK[cards[0]] for card in cards)


def not_held(view: View, cards: Sequence[Card]) -> Card | None:
    """The first of these cards of which the hand has too few."""
    return next((card for card in cards if cards.count(card) > view.hand.count(card)), None)


def _why_no_draw(view: View) -> Reason:
    if view.drawn:
        return Reason.ALREADY_DREW
    return Reason.MUST_PLAY if view.rules.must_play else Reason.NOTHING_TO_DRAW


def _why_no_lead(view: View, cards: Sequence[Card]) -> Reason | None:
    if not cards:
        return Reason.NO_CARDS
    if not_held(view, cards):
        return Reason.NOT_HELD
    if view.drawn:
        return None if cards == (view.drawn,) else Reason.ONLY_THE_DRAWN_CARD
    if fits(view.rules, cards[0], view.top, view.suit, view.penalty):
        return None
    if view.penalty:
        return Reason.NO_ANSWER
    return Reason.WILD_ON_WILD if view.rules.power[cards[0]] is Power.WILD else Reason.NO_MATCH


def _why_not_together(rules: Rules, cards: Sequence[Card]) -> Reason | None:
    """R15 to R17."""
    lead, *rest = cards
    if not rest or is_same_rank(rules, cards):
        return None
    if not rules.several_cards:
        return Reason.ONE_AT_A_TIME
    if JOKER in cards:
        return Reason.JOKER_ALONE
    power = rules.power[lead]
    if power is not Power.DUMP and power is not Power.RUN:
        return Reason.NOT_TOGETHER
    if any(SUIT[card] != SUIT[lead] for card in rest):
        return Reason.OTHER_SUIT
    steps = (RANKS.index(RANK[high]) - RANKS.index(RANK[low]) for low, high in pairwise(rest))
    return Reason.BROKEN_RUN if power is Power.RUN and any(step != 1 for step in steps) else None


def _why_not_last(view: View, move: Move) -> Reason | None:
    """R6, R20."""
    going_out = len(move.cards) == len(view.hand)
    power = view.rules.power[move.cards[-1]]
    if going_out and power and not view.rules.power_finish:
        return Reason.POWER_FINISH
    if power is not Power.WILD:
        return Reason.SUIT_NOT_ALLOWED if move.suit else None
    return None if going_out or move.suit in SUITS else Reason.SUIT_NEEDED
