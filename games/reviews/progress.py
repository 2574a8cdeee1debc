"""A player's reviews over time. Only their latest matches are read, however long the history."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from games import coach
from games.models import Match, Participant
from games.reviews.models import SeatReview, Slip
from games.text.review import SLIPS

LATEST = 100
# A player's form is judged over this many matches.
FORM_MATCHES = 10


class Form(NamedTuple):
    overall: coach.Overall
    matches: int
    partnered: bool


@dataclass(frozen=True)
class Progress:
    """Matches with a partner have a form of their own, and stay off the chart."""

    matches: list[SeatReview]  # oldest first
    partnered: list[SeatReview] = field(default_factory=list)

    @property
    def reviewed(self) -> list[SeatReview]:
        return self.matches + self.partnered

    @property
    def form(self) -> coach.Overall:
        return self.form_after(len(self.matches))

    @property
    def forms(self) -> list[Form]:
        """Those with enough to judge by."""
        both = [
            Form(Progress(matches).form, min(FORM_MATCHES, len(matches)), partnered)
            for matches, partnered in ((self.matches, False), (self.partnered, True))
        ]
        return [form for form in both if form.overall.verdict]

    def form_after(self, played: int) -> coach.Overall:
        recent = self.matches[max(0, played - FORM_MATCHES) : played]
        slipped = any(match.slips for match in recent)
        return coach.overall(((match.accuracy, match.weight) for match in recent), slipped=slipped)

    @cached_property
    def commonest_slip(self) -> tuple[str, int] | None:
        """Its name and count. The coach's catch-all is named only if there is no other."""
        slips = sum((Counter(match.slips) for match in self.reviewed), Counter[str]())
        known = [kind for kind in slips if kind in SLIPS]
        kind = max(known, key=lambda kind: (kind != "odds", slips[kind]), default=None)
        return (SLIPS[kind], slips[kind]) if kind else None


def progress(player: Player, own: bool) -> Progress:
    """Leaves out a match with nothing at stake, and one reviewed before the coach gave weights."""
    # A needless draw or a missed call is a slip even where no choice of card mattered.
    slipped = Q(participant__match__review__version=coach.VERSION) & ~Q(slips={})
    reviews = SeatReview.objects.filter(Q(weight__gt=0) | slipped, participant__in=_latest(player))
    if not own:
        reviews = reviews.exclude(participant__match__embargo_until__gt=timezone.now())
    found = reviews.annotate(partners=F("participant__match__options__partners")).order_by(
        "participant__match_id"
    )
    return Progress([one for one in found if not one.partners], [one for one in found if one.partners])


def slips_to_practise(player: Player) -> QuerySet[Slip]:
    """The newest first. One that was tried and missed goes to the back."""
    slips = Slip.objects.filter(participant__in=_latest(player), mended=False)
    return slips.order_by(F("tried_at").asc(nulls_first=True), "-participant_id", "at")


def note_try(slip: Slip, verdict: coach.Verdict) -> None:
    slip.tried_at = timezone.now()
    slip.mended = verdict["label"] not in coach.SLIP_LABELS
    slip.save(update_fields=["tried_at", "mended"])


def unreviewed(player: Player, latest: int = FORM_MATCHES) -> list[Match]:
    """Those of the latest matches, with a partner and without, that today's coach has not reviewed."""
    sat = list(_seats(player).values_list("pk", "match__options__partners"))
    alone, partnered = [pk for pk, partners in sat if not partners], [pk for pk, partners in sat if partners]
    matches = Match.objects.filter(participants__in=alone[:latest] + partnered[:latest]).order_by("-pk")
    return [match for match in matches.exclude(review__version=coach.VERSION) if match.seed_matches]


def _latest(player: Player) -> list[int]:
    return list(_seats(player).values_list("pk", flat=True))


def _seats(player: Player) -> QuerySet[Participant]:
    return Participant.objects.counting().filter(player=player).order_by("-match_id")[:LATEST]
