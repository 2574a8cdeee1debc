"""A daily deal's results: place and verdict among the day's others, par, and the streak."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from typing import NamedTuple

from django.db.models import Count, F, Q, QuerySet
from django.db.models.functions import Floor

from accounts.models import Player
from games import coach
from games.daily.par import Par, par_of
from games.daily.sharing import sharing_with
from games.models import Participant
from games.reviews.models import Review, SeatReview

# The bars of the day's scores, and of its accuracies. The last of each takes all that is worse.
POINT_BANDS = [f"{low}–{low + 24}" for low in range(0, 200, 25)] + ["200+"]
ACCURACY_BANDS = ["90–100"] + [f"{low}–{low + 9}" for low in range(80, 49, -10)] + ["under 50"]
# With fewer results the bars show no shape.
FEWEST_CHARTED = 10
MOST_COMPANIONS = 20


class Band(NamedTuple):
    name: str
    players: int
    percent: int  # of the tallest bar
    mine: bool
    par: bool


class Field(NamedTuple):
    """How one player's figure stands among the day's."""

    others: int
    beaten: int
    bands: list[Band]

    @property
    def charted(self) -> bool:
        return self.others + 1 >= FEWEST_CHARTED


@dataclass(frozen=True)
class DailyResult:
    seat: Participant
    day: date
    points: list[int]  # in each round
    par: Par | None

    @property
    def score(self) -> int:
        return sum(self.points)

    @property
    def rounds(self) -> list[tuple[int, object]]:
        pars = self.par.rounds if self.par else ["…"] * len(self.points)
        return list(zip(self.points, pars, strict=True))

    @property
    def against_par(self) -> str:
        return self.par.describe(self.score) if self.par else ""

    @cached_property
    def reviewed(self) -> bool:
        return Review.objects.filter(match=self.seat.match_id, version=coach.VERSION).exists()

    @cached_property
    def judged(self) -> SeatReview | None:
        """None until it is reviewed, or with too little to judge."""
        reviews = SeatReview.objects.filter(participant=self.seat).exclude(verdict="")
        return reviews.first() if self.reviewed else None

    @property
    def accuracy(self) -> int | None:
        """A whole number, as it is shown and compared."""
        return int(self.judged.accuracy) if self.judged else None

    @cached_property
    def companions(self) -> list[Participant]:
        """The best results of those who share theirs, with the player's own. Empty if nobody else has one."""
        assert self.seat.player is not None
        seats = self._day().select_related("player", "review").annotate(verdict=F("review__verdict"))
        theirs = seats.filter(player__in=sharing_with(self.seat.player)).order_by("place", "score", "pk")
        if not (best := list(theirs[:MOST_COMPANIONS])):
            return []
        return sorted([seats.get(pk=self.seat.pk), *best], key=lambda seat: (seat.place, seat.score))

    @cached_property
    def by_points(self) -> Field:
        scores = {
            score or 0: count for score, count in self._day().values_list("score").annotate(Count("pk"))
        }
        beaten = sum(players for score, players in scores.items() if score > self.score)
        par = self.par.total.middle if self.par else None
        bands = _bands(POINT_BANDS, lambda score: score // 25, scores, self.score, par)
        return Field(sum(scores.values()) - 1, beaten, bands)

    @cached_property
    def by_accuracy(self) -> Field | None:
        if (mine := self.accuracy) is None:
            return None
        reviewed = self._day().filter(review__verdict__gt="").annotate(whole=Floor("review__accuracy"))
        found = {
            int(whole): players for whole, players in reviewed.values_list("whole").annotate(Count("pk"))
        }
        beaten = sum(players for accuracy, players in found.items() if accuracy < mine)
        bands = _bands(ACCURACY_BANDS, lambda accuracy: max(99 - accuracy, 0) // 10, found, mine, None)
        return Field(sum(found.values()) - 1, beaten, bands)

    def _day(self) -> QuerySet[Participant]:
        """The day's attempts against the same bots, which an upgrade may have changed part-way through."""
        version = self.seat.match.attempt.bot_version
        return (
            _finished().filter(match__attempt__deal=self.day, match__attempt__bot_version=version).order_by()
        )


def attempts(player: Player) -> QuerySet[Participant]:
    """The player's seat in each of their attempts."""
    seats = Participant.objects.filter(player=player, match__attempt__player=player)
    return seats.select_related("match__room", "match__attempt")


def attempt_of(player: Player, day: date) -> Participant | None:
    return attempts(player).filter(match__attempt__deal=day).first()


def carried_over(player: Player, today: date) -> Participant | None:
    """An earlier day's attempt that is still in play, or was finished only today."""
    open_today = Q(match__ended_at=None) | Q(match__ended_at__date=today)
    recent = attempts(player).filter(
        match__attempt__deal__in=[today - timedelta(days) for days in range(1, 9)]
    )
    return recent.filter(open_today).order_by("match").last()


def result_of(attempt: Participant) -> DailyResult | None:
    """None unless the attempt was played to its end, and counts."""
    if attempt.place is None or not _finished().filter(pk=attempt.pk).exists():
        return None
    deal = attempt.match.attempt.deal
    points = attempt.match.round_scores.filter(seat=attempt.seat).values_list("points", flat=True)
    return DailyResult(attempt, deal.day, list(points), par_of(deal, attempt.match.attempt.bot_version))


def streak(player: Player, today: date) -> int:
    """Days in a row that were played to the end. Today does not break it until it is over."""
    played = _finished().filter(match__attempt__player=player)
    days = set(played.values_list("match__attempt__deal", flat=True))
    day = today if today in days else today - timedelta(days=1)
    length = 0
    while day - timedelta(days=length) in days:
        length += 1
    return length


def _finished() -> QuerySet[Participant]:
    return Participant.objects.counting().filter(player__isnull=False, left=False, absent=False)


def _bands(
    names: list[str], band_of: Callable[[int], int], players: Mapping[int, int], mine: int, par: int | None
) -> list[Band]:
    def name_of(figure: int) -> str:
        return names[min(band_of(figure), len(names) - 1)]

    counts = dict.fromkeys(names, 0)
    for figure, count in players.items():
        counts[name_of(figure)] += count
    tallest = max(*counts.values(), 1)
    my_band, par_band = name_of(mine), None if par is None else name_of(par)
    return [
        Band(name, count, 100 * count // tallest, name == my_band, name == par_band)
        for name, count in counts.items()
    ]
