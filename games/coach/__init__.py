"""A replay in, a review out. docs/coach.md says how it judges and how well.

Everything that it returns is plain JSON data, so a review can be stored as it is.
"""

from collections.abc import Sequence

from games.bots.hard import observe
from games.coach.decision import Decision
from games.coach.reasons import Reason, explain, why_best
from games.coach.review import VERSION, Findings, JudgedMove, made_for_players, review
from games.coach.summary import Overall, SeatSummary, overall
from games.coach.verdict import SLIP_LABELS, Verdict, judge, options
from games.engine import Move, View


def hint(view: View, names: Sequence[str]) -> tuple[Move, str]:
    """The hard bot's move for the seat on turn, and a sentence on why."""
    decision = Decision(observe(view))
    return decision.best.move, explain(why_best(decision), names, after_instruction=True)


__all__ = [
    "SLIP_LABELS",
    "VERSION",
    "Findings",
    "JudgedMove",
    "Overall",
    "Reason",
    "SeatSummary",
    "Verdict",
    "explain",
    "hint",
    "judge",
    "made_for_players",
    "options",
    "overall",
    "review",
]
