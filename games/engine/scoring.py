"""Ending a round and a match (R21, R23, R34)."""

from collections.abc import Sequence

from games.engine.cards import SUIT
from games.engine.deal import deal
from games.engine.events import Event, MatchEnded, RoundEnded
from games.engine.moves import Move
from games.engine.rules import Rules
from games.engine.sides import side_of, side_points
from games.engine.state import State


def places(scores: Sequence[int], leavers: frozenset[int] = frozenset()) -> tuple[int, ...]:
    """One plus the number of lower scores. Leavers come last, tied."""
    stayed = [score for seat, score in enumerate(scores) if seat not in leavers]
    return tuple(
        1 + (len(stayed) if seat in leavers else sum(other < score for other in stayed))
        for seat, score in enumerate(scores)
    )


def official_places(rules: Rules, scores: Sequence[int], leavers: frozenset[int]) -> tuple[int, ...]:
    """The places that the site gives. Leavers come last, and a side keeps its place while either stays."""
    forfeited = frozenset(seat for seat in leavers if leavers.issuperset(side_of(rules, seat)))
    by_side = places(scores, forfeited)
    stayed = [place for seat, place in enumerate(by_side) if seat not in leavers]
    last = 1 + max([len(stayed), *stayed])
    return tuple(last if seat in leavers else place for seat, place in enumerate(by_side))


def end_round(state: State, winner: int | None) -> tuple[State, tuple[Event, ...]]:
    rules = state.rules
    points = side_points(rules, [sum(rules.points[card] for card in hand) for hand in state.hands], winner)
    scores = tuple(score + gained for score, gained in zip(state.scores, points, strict=True))
    ended = RoundEnded(state.round, winner, state.hands, points)
    if (max(scores) if rules.end_by == "points" else state.round) >= rules.end_at:
        final = state._replace(scores=scores, turn=None, penalty=0, drawn=None)
        return final, (ended, MatchEnded(scores, places(scores)))
    following = deal(rules, state.seed, state.round + 1, scores)
    return following, (ended, *following.history)


def as_round_ended(before: State, move: Move, ended: RoundEnded) -> State:
    """The table after a round's last move. It is only for showing: `apply` goes straight to the next deal."""
    discards = before.discards + move.cards
    return before._replace(
        hands=ended.hands,
        discards=discards,
        suit=(move.cards and SUIT[discards[-1]]) or before.suit,
        scores=tuple(score + gained for score, gained in zip(before.scores, ended.points, strict=True)),
        turn=None,
        penalty=0,
        drawn=None,
    )
