"""Reviewing a whole match, finished or not."""

from collections.abc import Collection
from itertools import islice
from typing import TypedDict

from games.bots.hard.memory import recall
from games.bots.hard.outlook import Observer
from games.coach.decision import Decision
from games.coach.summary import SeatFigures, SeatSummary, summarise
from games.coach.verdict import Verdict, verdict
from games.engine import Rules, view_of
from games.engine.events import RoundEnded
from games.engine.record import Record
from games.engine.sides import side_of, sides
from games.text.review import DOUBTS

# Raise it with any change to the weights or the judging, so that stored reviews are made again.
VERSION = 7
# The coach is measured at up to this many seats.
SURE_SEATS = 4


class JudgedMove(Verdict):
    at: int  # the move's index in the record
    round: int
    seat: int


class ChanceAfter(TypedDict):
    at: int
    chance: float


class Round(TypedDict):
    round: int
    first: int  # the index of its first move
    end: int  # one past its last
    finished: bool
    winner: int | None  # the seat that went out
    chances: list[list[ChanceAfter]]  # for each seat, its side's chance as it saw it after each of its moves


class Findings(TypedDict):
    version: int
    doubt: str | None  # a sentence, where the coach is less sure
    seats: list[SeatSummary]
    rounds: list[Round]
    moves: list[JudgedMove]


def review(record: Record, made_for: Collection[int] | None = None) -> Findings:
    """`made_for` has the indexes of the moves made for a player, if the record's events do not tell.

    Raises BadMove.
    """
    made_for = made_for_players(record) if made_for is None else made_for
    players = len(record.players)
    every_side = sides(record.rules, players)
    fair_share = 1 / len(every_side)
    tallies = [SeatFigures() for _ in range(players)]
    rounds: list[Round] = []
    items: list[JudgedMove] = []
    for at, seat, state, move, _, happened in record.steps():
        view = view_of(state, seat)
        if not state.moves:
            chances: list[list[ChanceAfter]] = [[] for _ in range(players)]
            rounds.append(
                Round(round=view.round, first=at, end=at, finished=False, winner=None, chances=chances)
            )
            memory = recall(view)
        decision = Decision(Observer(view, memory))
        if not chances[seat]:
            tallies[seat].deals.append(decision.best.chance - fair_share)
        chance = decision.prospect(move).chance
        chances[seat].append(ChanceAfter(at=at, chance=round(chance, 4)))
        if not decision.forced and at not in made_for:
            found = verdict(decision, move, rounds[-1]["first"])
            items.append(JudgedMove(at=at, round=view.round, seat=seat, **found))
            tallies[seat].add(at, found, decision.random_cost)
        rounds[-1]["end"] = at + 1
        if ended := next((event for event in happened if isinstance(event, RoundEnded)), None):
            rounds[-1]["finished"], rounds[-1]["winner"] = True, ended.winner
            for other, tally in enumerate(tallies):
                tally.end_round((ended.winner in side_of(record.rules, other)) - fair_share)
        else:
            memory.watch(happened)
    doubt = _doubt(record.rules, players)
    seats = summarise(tallies, every_side)
    return Findings(version=VERSION, doubt=doubt, seats=seats, rounds=rounds, moves=items)


def made_for_players(record: Record) -> set[int]:
    """The moves that the clock or a stand-in made, going by the record's events."""
    incidents: dict[int, list[tuple[int | None, str]]] = {}
    for at, seat, kind in record.incidents:
        incidents.setdefault(at, []).append((seat, kind))
    away: set[int | None] = set()
    found, timed_out = set(), False
    for at, state in enumerate(islice(record.states(), len(record.moves))):
        # The clock plays a whole turn, so also the card that it draws.
        timed_out = timed_out and state.drawn is not None
        for seat, kind in incidents.get(at, ()):
            if kind in ("stand-in", "leave"):
                away.add(seat)
            elif kind == "cap":
                away.update(range(len(record.players)))
            elif kind == "return":
                away.discard(seat)
            elif kind == "timeout" and seat == state.turn:
                timed_out = True
        if timed_out or state.turn in away:
            found.add(at)
    return found


def _doubt(rules: Rules, players: int) -> str | None:
    if players > SURE_SEATS:
        return DOUBTS["both" if rules.changes() else "seats"]
    return DOUBTS["rules"] if rules.changes() else None
