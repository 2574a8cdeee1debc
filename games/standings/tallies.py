"""Statistics, head-to-head records and wins."""

from collections.abc import Collection
from itertools import groupby, product
from typing import Any

from django.db import transaction
from django.db.models import Q

from accounts.models import Player
from games.models import Ledger, Match, Participant, Rivalry, Statistic, WinCount
from games.standings.periods import periods
from games.standings.rows import Rows


def tally(match: Match, people: list[Participant]) -> None:
    """Add one newly counted match to its people's rows. Call it with the ledger locked."""
    ids = [person.player_id for person in people if person.player_id]
    tallies = _Tallies(ids)
    tallies.statistics.load(player__in=ids)
    tallies.rivalries.load(player__in=ids, opponent__in=ids)
    tallies.wins.load(player__in=ids, period__in=periods(match.ended_at).values())
    tallies.add(match, people)
    tallies.save()


def retally(player_ids: Collection[int]) -> None:
    """Work these players' rows out afresh from all their matches that count.

    A long history takes seconds, so only what differs is written under the lock. If it lost a race and the
    stored rows have changed by then, it retries.
    """
    theirs = Q(player__in=player_ids)
    either = theirs | Q(opponent__in=player_ids)
    while True:
        tallies = _Tallies(player_ids)
        tables: tuple[tuple[Rows[Any], Q], ...] = (
            (tallies.statistics, theirs),
            (tallies.rivalries, either),
            (tallies.wins, theirs),
        )
        stored = [rows.stored(which) for rows, which in tables]
        matches = Participant.objects.filter(theirs).values("match")
        seats = Participant.objects.counting().filter(match__in=matches, player__isnull=False)
        in_order = seats.select_related("match").order_by("match__sequence").iterator()
        for match, people in groupby(in_order, lambda person: person.match):
            tallies.add(match, list(people))
        tallies.list_winners()
        surplus = [rows.keep_differences(before) for (rows, _), before in zip(tables, stored, strict=True)]
        with transaction.atomic():
            Ledger.lock()
            if stored == [rows.stored(which) for rows, which in tables]:
                for (rows, _), ids in zip(tables, surplus, strict=True):
                    rows.delete(ids)
                tallies.save()
                return


class _Tallies:
    """The rows that concern some players."""

    def __init__(self, player_ids: Collection[int]) -> None:
        self.players = set(player_ids)
        self.statistics = Rows(Statistic, "player_id", "preset", "opponents")
        self.rivalries = Rows(Rivalry, "player_id", "opponent_id")
        self.wins = Rows(WinCount, "player_id", "period", "with_bots")

    def add(self, match: Match, people: list[Participant]) -> None:
        opponents = Statistic.Opponents.PEOPLE if len(people) > 1 else Statistic.Opponents.BOTS
        for person, other in product(people, repeat=2):
            if person is not other and not self.players.isdisjoint((person.player_id, other.player_id)):
                _add_meeting(self.rivalries[person.player_id, other.player_id], person, other, match.public)
        for person in people:
            if person.player_id not in self.players:
                continue
            for key in product([person.player_id], ("", match.options["preset"]), ("", opponents.value)):
                _add_result(self.statistics[key], person)
            if person.won and match.policy.boards and not match.rules.changes():
                self._add_win(match, person)

    def list_winners(self) -> None:
        winners = Player.objects.in_bulk({row.player_id for row in self.wins.values()})
        for row in self.wins.values():
            row.listed = winners[row.player_id].has_profile

    def save(self) -> None:
        self.list_winners()
        for rows in (self.statistics, self.rivalries, self.wins):
            rows.save()

    def _add_win(self, match: Match, winner: Participant) -> None:
        with_bots = (True, False) if winner.fresh_opponent else (True,)
        for key in product([winner.player_id], periods(match.ended_at).values(), with_bots):
            self.wins[key].wins += 1
            self.wins[key].sequence = match.sequence or 0


def _add_meeting(row: Rivalry, person: Participant, other: Participant, public: bool) -> None:
    lead = (other.place or 0) - (person.place or 0)
    row.matches += 1
    row.ahead += lead > 0
    row.behind += lead < 0
    if public:
        row.public_matches += 1
        row.public_ahead += lead > 0
        row.public_behind += lead < 0


def _add_result(row: Statistic, person: Participant) -> None:
    row.matches += 1
    row.wins += person.won
    row.places += person.place or 0
    row.points += person.score or 0
    row.streak = row.streak + 1 if person.won else 0
    row.best_streak = max(row.best_streak, row.streak)
    row.blocks += person.blocks
    row.biggest_penalty = max(row.biggest_penalty, person.biggest_penalty)
    row.missed_calls += person.missed_calls
