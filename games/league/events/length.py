"""Whether a match is likely to outlast a time cap. Pure."""

from random import Random

from games import bots, engine
from games.engine import Rules

TRIALS = 5


def likely_to_outlast(rules: Rules, seats: int, timer: int, cap_minutes: int) -> bool:
    """Bots play a few matches on these rules, at the pace that people would on this timer."""
    seconds_a_move = min(2 + timer / 5, 8)
    moves = int(cap_minutes * 60 / seconds_a_move)
    return sum(_outlasts(rules, seats, trial, moves) for trial in range(TRIALS)) > TRIALS / 2


def _outlasts(rules: Rules, seats: int, trial: int, moves: int) -> bool:
    state, chance = engine.start(rules, seats, f"{trial:064x}"), Random(trial)
    for _ in range(moves):
        if state.turn is None:
            break
        state, _ = engine.apply(state, bots.choose("normal", engine.view_of(state, state.turn), chance))
    return state.turn is not None
