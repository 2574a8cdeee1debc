"""A seat's match in a few figures: how well it played, and how lucky it was."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from math import sqrt
from typing import NamedTuple, TypedDict

from games.coach.verdict import SLIP_LABELS, Verdict
from games.text.review import NO_CHOICE, TOO_LITTLE, summary

# Added to what random play would have cost, so that one close call in a short match is not a disaster.
COST_MARGIN = 0.02
# The least accuracy of each verdict, and the least evidence for any. `benchmarks.coach --proofs praise`
# shows what they do to random and careful players.
LEAST_ACCURACY = {"well": 82, "fairly": 65, "loosely": 0}
LEAST_WEIGHT = 0.05
FEWEST_CHOICES = 3
# About two or three one-round matches.
LEAST_OVERALL_WEIGHT = 0.25
# The least luck, and the least luck in the deal, that a summary mentions. Both in standard deviations.
LUCKY = 0.65
WELL_DEALT = 0.15
MOST_SLIPS = 3
MOST_FINDS = 2


class SeatSummary(TypedDict):
    accuracy: float | None  # from 0 to 100, or None with no choice
    verdict: str | None  # a key of text.review.VERDICTS, or None with too little to judge
    weight: float  # how much there was to decide: the chance that picking at random would have cost
    choices: int
    # These three are in rounds won, over the whole match.
    loss: float  # given up by the seat's moves
    luck: float  # won by its side beyond a fair share, once everyone's slips are allowed for
    deal: float  # the part of the luck that was there by its first turn
    summary: str  # a sentence addressed to the seat's player
    moments: list[int]  # the `at` of the few slips and finds that mattered most, in the order played


@dataclass
class SeatFigures:
    verdicts: dict[int, Verdict] = field(default_factory=dict)
    random_cost: float = 0  # what picking at random would have cost
    # For each round, how far above a fair share the seat's chance started, and ended.
    deals: list[float] = field(default_factory=list)
    results: list[float] = field(default_factory=list)
    # The chance given up in finished rounds.
    finished_loss: float = 0

    def add(self, at: int, verdict: Verdict, random_cost: float) -> None:
        self.verdicts[at] = verdict
        self.random_cost += random_cost

    def end_round(self, result: float) -> None:
        self.results.append(result)
        self.finished_loss = self.loss

    @property
    def loss(self) -> float:
        return sum(verdict["loss"] for verdict in self.verdicts.values())

    @property
    def cost(self) -> float:
        return sum(verdict["cost"] for verdict in self.verdicts.values())

    @property
    def slips(self) -> list[str]:
        return [verdict["label"] for verdict in self.verdicts.values() if verdict["label"] in SLIP_LABELS]

    @property
    def accuracy(self) -> float | None:
        """It halves each time that a seat gives up as much as picking at random would have."""
        if not self.verdicts:
            return None
        return round(100 * float(0.5 ** (self.cost / (self.random_cost + COST_MARGIN))), 1)

    @property
    def verdict(self) -> str | None:
        """Praise needs chances to have gone wrong, and blame needs a slip to show."""
        if self.accuracy is None or len(self.verdicts) < FEWEST_CHOICES:
            return None
        # A needless draw or a missed call is evidence too, though random plays would have cost nothing.
        if max(self.random_cost, self.cost) < LEAST_WEIGHT:
            return None
        earned = _earned(self.accuracy)
        if earned == "well":
            return "fairly" if "blunder" in self.slips else earned
        if self.slips == ["inaccuracy"]:
            return "fairly"
        return earned if self.slips else None


class Overall(NamedTuple):
    accuracy: float | None
    verdict: str | None


def overall(matches: Iterable[tuple[float | None, float]], *, slipped: bool) -> Overall:
    """Several matches as one, from a seat's accuracy and weight in each. As in one, blame needs a slip."""
    judged = [(accuracy, weight) for accuracy, weight in matches if accuracy is not None]
    total = sum(weight for _, weight in judged)
    if total < LEAST_OVERALL_WEIGHT:
        return Overall(None, None)
    mean = round(sum(accuracy * weight for accuracy, weight in judged) / total, 1)
    earned = _earned(mean)
    return Overall(mean, earned if slipped or earned == "well" else None)


def summarise(tallies: list[SeatFigures], sides: Sequence[Sequence[int]]) -> list[SeatSummary]:
    given_up = sum(tally.finished_loss for tally in tallies)
    side_loss = {seat: sum(tallies[one].finished_loss for one in side) for side in sides for seat in side}
    fair = 1 / len(sides)
    seats = []
    for seat, tally in enumerate(tallies):
        from_others_slips = (given_up - side_loss[seat]) / (len(sides) - 1)
        luck, deal = sum(tally.results) + side_loss[seat] - from_others_slips, sum(tally.deals)
        deviation = sqrt(max(1, len(tally.deals)) * fair * (1 - fair))
        seats.append(
            SeatSummary(
                accuracy=tally.accuracy,
                verdict=tally.verdict,
                weight=round(tally.random_cost, 4),
                choices=len(tally.verdicts),
                loss=round(tally.loss, 4),
                luck=round(luck, 4),
                deal=round(deal, 4),
                summary=_summary(tally, luck / deviation, deal / deviation),
                moments=_moments(tally.verdicts),
            )
        )
    return seats


def _earned(accuracy: float) -> str:
    return next(verdict for verdict, least in LEAST_ACCURACY.items() if accuracy >= least)


def _summary(tally: SeatFigures, luck: float, deal: float) -> str:
    if tally.verdict is None:
        return TOO_LITTLE if tally.verdicts else NO_CHOICE
    return summary(tally.verdict, _fortune(luck, deal), len(tally.slips))


def _fortune(luck: float, deal: float) -> str:
    # A deal is named only if the later cards did not undo it.
    if abs(deal) >= WELL_DEALT and deal * luck >= 0:
        return "good-deal" if deal > 0 else "bad-deal"
    if abs(luck) >= LUCKY:
        return "lucky" if luck > 0 else "unlucky"
    return "even"


def _moments(verdicts: dict[int, Verdict]) -> list[int]:
    slips = [at for at, verdict in verdicts.items() if verdict["label"] in SLIP_LABELS]
    finds = [at for at, verdict in verdicts.items() if verdict["label"] == "find"]
    slips.sort(key=lambda at: -verdicts[at]["cost"])
    finds.sort(key=lambda at: -verdicts[at]["gain"])
    return sorted(slips[:MOST_SLIPS] + finds[:MOST_FINDS])
