"""Judging one move against the others that its seat had."""

from collections.abc import Sequence
from typing import Any, TypedDict

from games.bots.hard import observe
from games.bots.hard.reasons import Motive, why_better
from games.bots.simple import greedy
from games.coach.decision import Decision, Prospect
from games.engine import Move, View
from games.engine.legality import check
from games.text import review as words
from games.text.advice import reason

# The least cost of each slip, worst first. Anything cheaper is a close call. For a mistake or a blunder,
# it is the `plain_cost` that must reach this.
SLIP_LABELS = {"blunder": 0.15, "mistake": 0.06, "inaccuracy": 0.025}
# A find is the best play, where the obvious one, the normal bot's, would have cost this much.
FIND = 0.06

# The reasons behind each kind of slip or find.
_KINDS = {
    "finish": "out again-and-out finish",
    "call": "call",
    "tempo": "again several pass-on block play-drawn play",
    "wild": "save-wild",
    "power": "save-lead save-block save-power hold",
    "suit": "stay-longest stay switch-longest switch void name",
    "shape": "more-suits long-suit cover pair",
    "attack": "order threat sure-threat hard-to-follow",
    "points": "points",
    "odds": "odds",
}
KIND_OF = {name: kind for kind, names in _KINDS.items() for name in names.split()}


class Option(TypedDict):
    move: str
    chance: float  # of winning the round after this move


class Reason(TypedDict):
    text: str  # with no player's name in it: `explain` gives the sentence to show
    about: int | None  # a seat
    shown_by: list[int]  # the indexes of earlier moves
    facts: dict[str, Any]


def explain(found: Reason, names: Sequence[str]) -> str:
    """The reason as a sentence, with the seats' names as they are now."""
    return f"{reason(**found['facts'])}."


class Verdict(TypedDict):
    move: str
    best: str
    chance: float  # of winning the round after the best move
    loss: float  # how much of that chance the move gave up
    cost: float  # the part of the loss that is held against the move. Labels and accuracy follow this
    gain: float  # for a find, how much better it is than the obvious move
    label: str  # a key of text.review.LABELS
    kind: str | None  # for a slip or a find, a key of text.review.SLIPS and FINDS
    why: str  # for a slip or a find, what is good about the best move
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


def verdict(decision: Decision, move: Move) -> Verdict:
    best, made = decision.best, decision.prospect(move)
    label, why, gain = "best", None, 0.0
    if decision.cost(made) >= SLIP_LABELS["inaccuracy"]:
        plain = decision.plain_cost(made)
        label = next((label for label, least in SLIP_LABELS.items() if plain >= least), "inaccuracy")
        why = _why_not(decision, made)
    elif made.chance != best.chance or _called(decision, made) != made:
        label = "good"
    elif decision.cost(obvious := decision.prospect(greedy(decision.view))) >= FIND and move.cards:
        label, why, gain = "find", _why_not(decision, obvious), decision.loss(obvious)
    return Verdict(
        move=str(move),
        best=str(best.move),
        chance=round(best.chance, 4),
        loss=round(decision.loss(made), 4),
        cost=round(decision.cost(made), 4),
        gain=round(gain, 4),
        label=label,
        kind=KIND_OF[why.name] if why else None,
        why=reason(*why) if why else words.BEST if label == "best" else _why_good(decision, made),
        reason=why and Reason(text=f"{reason(*why)}.", about=None, shown_by=[], facts=why._asdict()),
    )


def _called(decision: Decision, prospect: Prospect) -> Prospect:
    """The same move with any call that is due."""
    return decision.prospect(prospect.move._replace(call=True))


def _why_not(decision: Decision, worse: Prospect) -> Motive:
    called = _called(decision, worse)
    if called != worse and called.chance - worse.chance >= decision.loss(called):
        return Motive("call", cards=decision.view.rules.call_penalty)
    return why_better(decision.observer, decision.best.choice, worse.choice)


def _why_good(decision: Decision, made: Prospect) -> str:
    if _called(decision, made) != made:
        return words.CHEAP_CALL
    if made.move.cards and not decision.best.move.cards:
        return words.PLAYED_ON
    rules = decision.view.rules
    one_round = rules.end_by == "rounds" and rules.end_at == 1
    close = one_round or decision.loss(made) < SLIP_LABELS["inaccuracy"]
    return words.CLOSE_CALL if close else words.FOR_THE_MATCH
