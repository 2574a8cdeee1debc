"""Reading the leaderboards. A page of one costs the same however many rows it has."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import Player
from games.models import Ledger, Rating, WinCount
from games.standings.periods import periods


class Ranking(NamedTuple):
    player: Player
    rank: int | None  # None for someone who is not on the board
    value: int | None
    row: Rating | WinCount | None


@dataclass(frozen=True)
class Board:
    rows: QuerySet[Any]
    # The field that is ranked, and the fields that break ties.
    value: str
    then: tuple[str, ...]

    def rankings(self, count: int, skip: int = 0) -> list[Ranking]:
        """The best listed players after the first `skip`. Equals share a rank."""
        ordered = self._listed().select_related("player").order_by(f"-{self.value}", *self.then)
        rankings: list[Ranking] = []
        for position, row in enumerate(ordered[skip : skip + count], skip + 1):
            value = getattr(row, self.value)
            if rankings:
                rank = rankings[-1].rank if rankings[-1].value == value else position
            else:
                rank = self._rank(value) if skip else 1
            rankings.append(Ranking(row.player, rank, value, row))
        return rankings

    def ranking_of(self, player: Player) -> Ranking:
        row = self.rows.filter(player=player).first()
        if row is None:
            return Ranking(player, None, None, None)
        value = getattr(row, self.value)
        return Ranking(player, self._rank(value) if row.listed else None, value, row)

    def _listed(self) -> QuerySet[Any]:
        # Django writes `listed=True` as a bare column, which SQLite does not look up in an index.
        return self.rows.filter(listed__in=[True])

    def _rank(self, value: int) -> int:
        return 1 + self._listed().filter(**{f"{self.value}__gt": value}).count()


def rating_board(preset: str) -> Board:
    return Board(Rating.objects.filter(preset=preset), "points", ("player_id",))


def wins_board(period: str, with_bots: bool) -> Board:
    """`period` is week, month or all."""
    rows = WinCount.objects.filter(period=periods()[period], with_bots__in=[with_bots])
    return Board(rows, "wins", ("sequence", "player_id"))


def relist(instance: Player, created: bool, update_fields: frozenset[str] | None, **_: object) -> None:
    """Copy Player.has_profile to their board rows after a sign-up, a ban or a deletion."""
    if created or (update_fields and update_fields.isdisjoint({"is_guest", "is_active"})):
        return
    with transaction.atomic():
        Ledger.lock()
        Rating.objects.filter(player=instance).update(listed=instance.has_profile)
        WinCount.objects.filter(player=instance).update(listed=instance.has_profile)
