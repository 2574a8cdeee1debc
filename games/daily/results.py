"""A daily deal's results: beside par, among the day's others, and as a streak. They feed no leaderboard."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet

from accounts.models import Player
from games.models import Participant

BAND = 25  # points in each bar of the spread
BANDS = 9  # the last takes all that is higher


class Band(NamedTuple):
    name: str
    players: int
    percent: int  # of the tallest bar
    mine: bool
    par: bool


@dataclass(frozen=True)
class Result:
    day: date
    rounds: list[tuple[int, int]]  # the player's points, and par
    place: int
    scores: dict[int, int]  # how many finished the day on each score

    @property
    def score(self) -> int:
        return sum(points for points, _ in self.rounds)

    @property
    def par(self) -> int:
        return sum(par for _, par in self.rounds)

    @property
    def against_par(self) -> str:
        gap = self.score - self.par
        return f"{abs(gap)} {'over' if gap > 0 else 'under'} par" if gap else "level with par"

    @property
    def squares(self) -> str:
        """Each round against par, which gives away no card."""
        return "".join(
            "🟩" if points < par else "🟨" if points == par else "🟥" for points, par in self.rounds
        )

    @property
    def others(self) -> int:
        return sum(self.scores.values()) - 1

    @property
    def beaten(self) -> int:
        return sum(players for score, players in self.scores.items() if score > self.score)

    @property
    def spread(self) -> list[Band]:
        counts = [0] * BANDS
        for score, players in self.scores.items():
            counts[_band(score)] += players
        return [
            Band(
                f"{band * BAND}–{(band + 1) * BAND - 1}" if band < BANDS - 1 else f"{band * BAND}+",
                players,
                100 * players // max(*counts, 1),
                band == _band(self.score),
                band == _band(self.par),
            )
            for band, players in enumerate(counts)
        ]


def attempts(player: Player) -> QuerySet[Participant]:
    """The player's seat in each of their attempts."""
    seats = Participant.objects.filter(player=player, match__attempt__isnull=False)
    return seats.select_related("match__room", "match__attempt__deal")


def attempt_of(player: Player, day: date) -> Participant | None:
    return attempts(player).filter(match__attempt__deal=day).first()


def carried_over(player: Player, today: date) -> Participant | None:
    """An earlier day's attempt that is still in play, or was finished only today."""
    open_today = Q(match__ended_at=None) | Q(match__ended_at__date=today)
    recent = attempts(player).filter(
        match__attempt__deal__in=[today - timedelta(days) for days in range(1, 9)]
    )
    return recent.filter(open_today).order_by("match").last()


def result_of(attempt: Participant) -> Result | None:
    """None unless the attempt was played to its end, counts, and has its par."""
    deal = attempt.match.attempt.deal
    finished = _finished().filter(match__attempt__deal=deal)
    if not deal.par or attempt.place is None or not finished.filter(pk=attempt.pk).exists():
        return None
    points = attempt.match.round_scores.filter(seat=attempt.seat).values_list("points", flat=True)
    scores = finished.order_by().values_list("score").annotate(Count("pk"))
    rounds = list(zip(points, deal.par, strict=True))
    return Result(deal.day, rounds, attempt.place, {score or 0: players for score, players in scores})


def streak(player: Player, today: date) -> int:
    """Days in a row that were played to the end. Today does not break it until it is over."""
    played = _finished().filter(player=player, match__attempt__isnull=False)
    days = set(played.values_list("match__attempt__deal", flat=True))
    day = today if today in days else today - timedelta(days=1)
    length = 0
    while day - timedelta(days=length) in days:
        length += 1
    return length


def _finished() -> QuerySet[Participant]:
    return Participant.objects.counting().filter(player__isnull=False, left=False)


def _band(score: int) -> int:
    return min(score // BAND, BANDS - 1)
