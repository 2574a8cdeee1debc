"""Judging one move against the others that its seat had."""

from typing import TypedDict

from games.bots.hard import observe
from games.bots.normal import normal
from games.coach.decision import CLOSE, Decision, Prospect
from games.coach.reasons import Reason, why_not
from games.coach.reasons.choosing import is_one_round
from games.engine import Move, View
from games.engine.legality import check
from games.text import review as words
from games.text.advice import KIND_OF

# The least cost of each slip, worst first. Anything cheaper is a close call. For a mistake or a blunder,
# it is the `plain_cost` that must reach this.
SLIP_LABELS = {"blunder": 0.15, "mistake": 0.06, "inaccuracy": CLOSE}
# A find is the best play, where the obvious one, the normal bot's, would have cost this much.
FIND = 0.06


class Option(TypedDict):
    move: str
    chance: float  # of winning the round after this move


class Verdict(TypedDict):
    move: str
    best: str
    chance: float  # that the seat's side wins the round after the best move
    loss: float  # how much of that chance the move gave up
    cost: float  # the part of the loss that is held against the move. Labels and accuracy follow this
    gain: float  # for a find, how much better it is than the obvious move
    label: str  # a key of text.review.GRADE_OF
    kind: str | None  # for a slip or a find, a key of text.review.SLIPS and FINDS
    why: str  # a sentence: the reason's text, or else why the move is no slip
    reason: Reason | None  # for a slip or a find


def options(view: View) -> list[Option]:
    """The moves of the seat on turn, best first. Of long plays, only the sensible ones are listed."""
    decision = Decision(observe(view))
    moves = decision.moves + [move._replace(call=False) for move in decision.moves if move.call]
    prospects = sorted(
        map(decision.prospect, moves), key=lambda found: (found != decision.best, decision.loss(found))
    )
    return [
        Option(move=str(found.move), chance=round(decision.best.chance - decision.loss(found), 4))
        for found in prospects
    ]


def judge(view: View, move: Move) -> Verdict | None:
    """How any move compares with the best, or None if there was no choice. Raises IllegalMove."""
    decision = Decision(observe(view))
    check(view, move)
    return None if decision.forced else verdict(decision, move)


def verdict(decision: Decision, move: Move, first: int = 0) -> Verdict:
    """`first` is the index in the record of the round's first move."""
    best, made = decision.best, decision.prospect(move)
    label, reason, gain = "best", None, 0.0
    if decision.cost(made) >= CLOSE:
        plain = decision.plain_cost(made)
        label = next((label for label, least in SLIP_LABELS.items() if plain >= least), "inaccuracy")
        reason = why_not(decision, made, first)
    elif made != best:
        label = "good"
    elif decision.cost(obvious := decision.prospect(normal(decision.view))) >= FIND and move.cards:
        label, reason, gain = "find", why_not(decision, obvious, first), decision.loss(obvious)
    return Verdict(
        move=str(move),
        best=str(best.move),
        chance=round(best.chance, 4),
        loss=round(decision.loss(made), 4),
        cost=round(decision.cost(made), 4),
        gain=round(gain, 4),
        label=label,
        kind=KIND_OF[reason["facts"]["name"]] if reason else None,
        why=reason["text"] if reason else words.BEST if label == "best" else _why_good(decision, made),
        reason=reason,
    )


def _why_good(decision: Decision, made: Prospect) -> str:
    if decision.with_call(made) != made:
        return words.CHEAP_CALL
    if not made.choice.hand:
        return words.ALSO_OUT
    if decision.loss(made) < CLOSE:
        return words.CLOSE_CALL if decision.best.standing - made.standing < CLOSE else words.RISKS_POINTS
    if made.move.cards and not decision.best.move.cards:
        return words.PLAYED_ON
    return words.FOR_THE_PLACE if is_one_round(decision.view.rules) else words.FOR_THE_MATCH
