"""A replay in, a review out. docs/coach.md says how it judges and how well.

Everything that it returns is plain JSON data, so a review can be stored as it is.
"""

from collections.abc import Sequence

from games import bots
from games.coach.review import VERSION, Findings, JudgedMove, made_for_players, review
from games.coach.summary import Overall, SeatSummary, overall
from games.coach.verdict import SLIP_LABELS, Reason, Verdict, explain, judge, options
from games.engine import Move, View
from games.text.advice import reason


def hint(view: View, names: Sequence[str]) -> tuple[Move, str]:
    """The hard bot's move for the seat on turn, and why."""
    move, why = bots.advise(view)
    return move, f"{reason(*why)}."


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
