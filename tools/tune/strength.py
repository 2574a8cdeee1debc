"""Quick readings of the learner's strength, from the C copy. `manage.py arena` makes the real ones."""

from concurrent.futures import Executor
from random import Random

import numpy as np
from numpy.typing import NDArray

from games.engine import STYLES, Rules
from games.engine.sides import sides
from tools.tune import native
from tools.tune.learner import Floats
from tools.tune.native.layout import Style, table_of
from tools.tune.tables import ONE_ROUND, match_rules

# A game, its seats, and whether they are partners.
_CONTESTS = (
    *[(game, 2, False) for game in STYLES],
    *[(game, 4, partners) for partners in (False, True) for game in ("durban", "classic")],
)


def strength(network: Floats, rounds: int, threads: Executor) -> str:
    """A line for each contest. Every reading has the same seeds."""
    return "\n".join(threads.map(lambda contest: _reading(network, rounds, *contest), _CONTESTS))


def against_greedy(
    network: Floats, rules: Rules, seats: int, rounds: int, rng: Random
) -> tuple[NDArray[np.bool_], NDArray[np.intc]]:
    """Whether the learner won each round, and the moves that it took. It has each side in turn."""
    every_side, wins, moves = sides(rules, seats), [], []
    for side in every_side:
        table = table_of(rules, [Style.LEARNER if seat in side else Style.GREEDY for seat in range(seats)])
        results = native.trial(table, rounds // len(every_side), network, rng.getrandbits(64)).results
        wins.append(np.isin(results["winner"], side))
        moves.append(results["moves"])
    return np.concatenate(wins), np.concatenate(moves)


def _reading(network: Floats, rounds: int, game: str, seats: int, partners: bool) -> str:
    rules, rng = match_rules(STYLES[game], ONE_ROUND, partners), Random(game)
    wins, moves = against_greedy(network, rules, seats, rounds, rng)
    alone = native.trial(table_of(rules, [Style.LEARNER] * seats), rounds // 8, network, rng.getrandbits(64))
    return (
        f"  {game:<8}{'partners' if partners else f'{seats} seats':<9} beats greedy in {np.mean(wins):.1%}. "
        f"Median moves: {np.median(moves):.0f}, and {np.median(alone.results['moves']):.0f} against itself"
    )
