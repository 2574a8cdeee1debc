"""Knowing the `games.csv` of a partners' night, whose tables must not be given a league night's points."""

from collections.abc import Sequence
from typing import NamedTuple

WHY_NOT = (
    "this is a partners’ night, and only a league night can be brought in. Type it in with Add a past night."
)
# The places and points that a side can have, a leaver's included.
SIDES_RESULTS = {("1", "12"), ("1", "0"), ("3", "0"), ("4", "0")}


class Cells(NamedTuple):
    table: str
    place: str
    score: str
    points: str


def has_partners(rows: Sequence[Cells], *, online: bool) -> bool:
    """Whether a table's rows hold two who won or lost together, or are followed by someone who sat out."""
    if Cells("", "", "", "6") in rows:
        return True
    results = [(row.place, row.points) for row in rows]
    # In a league night, a shared first place is worth less than 12, and 6 only if the whole table ties.
    firsts = [points for place, points in results if place == "1"]
    if len(firsts) > 1 and ("12" in firsts or ("6" in firsts and len(firsts) < len(rows))):
        return True
    if not SIDES_RESULTS.issuperset(results):
        return False
    # Online, the winners may be bots, who have no rows.
    lost_together = online and results.count(("3", "0")) == 2
    losers_scores = {row.score for row in rows if row.place == "3"}
    return lost_together and len(losers_scores) == 1
