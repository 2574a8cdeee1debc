"""Fitting the curves of games/bots/hard/calibration.py, and checking them on other rounds.

In training the learner's opponents explore, which inflates its chances. Here every seat plays its best.
"""

import json
from concurrent.futures import Executor
from itertools import product
from pathlib import Path
from random import Random
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.bots.hard.calibration import KNOTS, kind_of_table
from games.engine import PRESETS, Rules
from tools.tune import native
from tools.tune.learner import Floats
from tools.tune.native.layout import NONE, Style, table_of
from tools.tune.tables import ONE_ROUND, TO_50, match_rules

Doubles: TypeAlias = NDArray[np.float64]

TABLES = [
    (match_rules(rules, length, partners), seats)
    for rules, (seats, partners), length in product(
        PRESETS.values(), [(2, False), (3, False), (4, False), (4, True)], [ONE_ROUND, TO_50]
    )
]
# Holds a curve near 0 where there are few forecasts.
PENALTY = 30
# A tenth of the range that fewer hands reached is too noisy to check.
FEWEST_HANDS = 250


class Forecasts(NamedTuple):
    log_odds: Doubles  # infinite where the seat can go out
    won: NDArray[np.bool_]
    hand: NDArray[np.intc]  # the same for one seat through one round


def calibrate(network: Floats, rounds: int, rng: Random, threads: Executor, path: Path) -> str:
    """Writes a curve for each kind of table, and says how true each came on as many rounds again."""

    def one(table: tuple[Rules, int], seed: int) -> tuple[list[float], str]:
        seeds = Random(seed)
        curve = fit(_forecasts(network, *table, rounds, seeds))
        return curve, check(curve, _forecasts(network, *table, rounds, seeds))

    kinds = [kind_of_table(*table) for table in TABLES]
    found = dict(zip(kinds, threads.map(one, TABLES, [rng.getrandbits(64) for _ in TABLES]), strict=True))
    path.write_text(json.dumps({kind: found[kind][0] for kind in kinds}).replace("], ", "],\n ") + "\n")
    return "\n".join(f"  {kind:<30}{found[kind][1]}" for kind in kinds)


def fit(forecasts: Forecasts) -> list[float]:
    """The likeliest curve, by Newton's method."""
    unsure = np.isfinite(forecasts.log_odds)
    log_odds, won = forecasts.log_odds[unsure], forecasts.won[unsure]
    pulls = np.stack([np.interp(log_odds, KNOTS, knot) for knot in np.eye(len(KNOTS))], axis=1)
    curve = np.zeros(len(KNOTS))
    for _ in range(8):
        chances = _chances(curve, log_odds)
        curvature = (pulls.T * (chances * (1 - chances))) @ pulls + PENALTY * np.eye(len(KNOTS))
        curve -= np.linalg.solve(curvature, pulls.T @ (chances - won) + PENALTY * curve)
    # A move that the network likes more must never get a lower chance.
    return [round(float(shift), 3) for shift in np.maximum.accumulate(curve + KNOTS) - KNOTS]


def check(curve: list[float], forecasts: Forecasts) -> str:
    """The widest gap between a chance and what came true, as benchmarks/coach.py measures it."""
    chances = _chances(np.array(curve), forecasts.log_odds)
    tenths = np.minimum(9, (chances * 10).astype(int))
    gaps = [
        abs(chances[within].mean() - forecasts.won[within].mean())
        for within in (tenths == tenth for tenth in range(10))
        if len(np.unique(forecasts.hand[within])) >= FEWEST_HANDS
    ]
    return f"within {100 * max(gaps):.1f} points in {len(gaps)} tenths" if gaps else "too few hands to tell"


def _forecasts(network: Floats, rules: Rules, seats: int, rounds: int, rng: Random) -> Forecasts:
    table = table_of(rules, [Style.LEARNER] * seats)
    results, made = native.trial(table, rounds, network, rng.getrandbits(64), forecast=True)
    winner, sides = results["winner"][made["round"]], 2 if rules.partners else seats
    won = (winner != NONE) & (winner % sides == made["seat"] % sides)
    return Forecasts(made["log_odds"].astype(np.float64), won, made["round"] * seats + made["seat"])


def _chances(curve: Doubles, log_odds: Doubles) -> Doubles:
    return 0.5 + 0.5 * np.tanh((log_odds + np.interp(log_odds, KNOTS, curve)) / 2)
