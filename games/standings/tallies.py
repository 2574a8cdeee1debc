"""Statistics, head-to-head records, records with partners, and wins."""

from collections.abc import Collection
from itertools import groupby, permutations, product
from typing import Any

from django.db import transaction
from django.db.models import Q

from accounts.models import Player
from games.engine.sides import by_side, sides_tied
from games.models import Ledger, Match, Participant, Partnership, Rivalry, Statistic, WinCount
from games.standings.periods import periods
from games.standings.rows import Rows


def tally(match: Match, seats: list[Participant]) -> None:
    """Add one newly counted match to its people's rows. Call it with the ledger locked."""
    ids = [seat.player_id for seat in seats if seat.player_id]
    tallies = _Tallies(ids)
    if match.partners:
        tallies.partnerships.load(player__in=ids, partner__in=ids)
    else:
        tallies.statistics.load(player__in=ids)
        tallies.rivalries.load(player__in=ids, opponent__in=ids)
        winners = [seat.player_id for seat in seats if seat.player_id and seat.won]
        tallies.wins.load(player__in=winners, period__in=periods(match.ended_at).values())
    tallies.add(match, seats)
    tallies.save()


def retally(player_ids: Collection[int]) -> None:
    """Work these players' rows out afresh from all their matches that count.

    A long history takes seconds, so only what differs is written under the lock. If it lost a race and the
    stored rows have changed by then, it retries.
    """
    theirs = Q(player__in=player_ids)
    # Bots' places matter only to whether two sides tied.
    needed = Q(player__isnull=False) | Q(match__options__partners=True)
    while True:
        tallies = _Tallies(player_ids)
        tables: tuple[tuple[Rows[Any], Q], ...] = (
            (tallies.statistics, theirs),
            (tallies.rivalries, theirs | Q(opponent__in=player_ids)),
            (tallies.partnerships, theirs | Q(partner__in=player_ids)),
            (tallies.wins, theirs),
        )
        stored = [rows.stored(which) for rows, which in tables]
        matches = Participant.objects.filter(theirs).values("match")
        seats = Participant.objects.counting().filter(needed, match__in=matches)
        in_order = seats.select_related("match").order_by("match__sequence", "seat").iterator()
        for match, table in groupby(in_order, lambda seat: seat.match):
            tallies.add(match, list(table))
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
        self.partnerships = Rows(Partnership, "player_id", "partner_id")
        self.wins = Rows(WinCount, "player_id", "period", "with_bots")

    def add(self, match: Match, seats: list[Participant]) -> None:
        if match.partners:
            self._add_partnerships(match, seats)
            return
        people = [seat for seat in seats if seat.player_id]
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
        for rows in (self.statistics, self.rivalries, self.partnerships, self.wins):
            rows.save()

    def _add_partnerships(self, match: Match, seats: list[Participant]) -> None:
        rules = match.rules
        tied = sides_tied(rules, [seat.place for seat in seats])
        for side in by_side(rules, seats):
            for person, partner in permutations(side):
                key = person.player_id, partner.player_id or person.player_id
                if person.player_id and not self.players.isdisjoint(key):
                    _add_together(self.partnerships[key], person, tied, match.public)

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


def _add_together(row: Partnership, person: Participant, level: bool, public: bool) -> None:
    won, tied = person.won and not level, person.won and level
    row.matches += 1
    row.won += won
    row.tied += tied
    if public:
        row.public_matches += 1
        row.public_won += won
        row.public_tied += tied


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
