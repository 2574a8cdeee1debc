"""A player's reviews over time. Only their latest matches are read, however long the history."""

from collections import Counter
from dataclasses import dataclass
from statistics import fmean

from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.models import Player
from games import coach
from games.models import Match, Participant
from games.reviews.models import SeatReview, Slip
from games.text.review import SLIPS

LATEST = 100
# The chart's line, and the figure above it, are the mean of this many matches.
AVERAGED_MATCHES = 10
RECENT_MATCHES = 5


@dataclass(frozen=True)
class Progress:
    accuracies: list[float]  # oldest first
    slips: Counter[str]

    @property
    def form(self) -> list[float]:
        ends = range(1, len(self.accuracies) + 1)
        return [fmean(self.accuracies[max(0, end - AVERAGED_MATCHES) : end]) for end in ends]

    @property
    def commonest_slip(self) -> tuple[str, int] | None:
        """Its name and count. The coach's catch-all is named only if there is no other."""
        known = [kind for kind in self.slips if kind in SLIPS]
        kind = max(known, key=lambda kind: (kind != "odds", self.slips[kind]), default=None)
        return (SLIPS[kind], self.slips[kind]) if kind else None


def progress(player: Player, own: bool) -> Progress:
    """It holds no match ids, since an id gives access to a private match."""
    reviews = SeatReview.objects.filter(participant__in=_latest(player, LATEST))
    if not own:
        reviews = reviews.exclude(participant__match__embargo_until__gt=timezone.now())
    rows = list(reviews.order_by("participant__match_id"))
    return Progress([row.accuracy for row in rows], sum((Counter(row.slips) for row in rows), Counter()))


def slips_to_practise(player: Player) -> QuerySet[Slip]:
    """The newest first. One that was tried and missed goes to the back."""
    slips = Slip.objects.filter(participant__in=_latest(player, LATEST), mended=False)
    return slips.order_by(F("tried_at").asc(nulls_first=True), "-participant_id", "at")


def note_try(slip: Slip, verdict: coach.Verdict) -> None:
    slip.tried_at = timezone.now()
    slip.mended = verdict["label"] not in coach.SLIP_LABELS
    slip.save(update_fields=["tried_at", "mended"])


def unreviewed(player: Player) -> list[Match]:
    """The player's recent matches that have no review. A guest's are not reviewed automatically."""
    matches = Match.objects.filter(participants__in=_latest(player, RECENT_MATCHES))
    return [match for match in matches.exclude(review__version__gt=0) if match.seed_matches]


def _latest(player: Player, count: int) -> list[int]:
    sat = Participant.objects.counting().filter(player=player).order_by("-match_id")
    return list(sat.values_list("pk", flat=True)[:count])
