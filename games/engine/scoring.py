"""Ending a round and a match (R21, R23)."""

from collections.abc import Sequence

from games.engine.deal import deal
from games.engine.events import Event, MatchEnded, RoundEnded
from games.engine.state import State


def places(scores: Sequence[int], leavers: frozenset[int] = frozenset()) -> tuple[int, ...]:
    """One plus the number of lower scores. Leavers come last, tied."""
    stayed = [score for seat, score in enumerate(scores) if seat not in leavers]
    return tuple(
        1 + (len(stayed) if seat in leavers else sum(other < score for other in stayed))
        for seat, score in enumerate(scores)
    )


def end_round(state: State, winner: int | None) -> tuple[State, tuple[Event, ...]]:
    rules = state.rules
    points = tuple(sum(rules.points[card] for card in hand) for hand in state.hands)
    scores = tuple(score + gained for score, gained in zip(state.scores, points, strict=True))
    ended = RoundEnded(state.round, winner, state.hands, points)
    if (max(scores) if rules.end_by == "points" else state.round) >= rules.end_at:
        final = state._replace(scores=scores, turn=None, penalty=0, drawn=None)
        return final, (ended, MatchEnded(scores, places(scores)))
    following = deal(rules, state.seed, state.round + 1, scores)
    return following, (ended, *following.history)
