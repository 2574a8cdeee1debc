"""Calibrating the network's chance of winning a round.

In training the learner's opponents explore, which inflates its chances. So that output alone is fitted again,
to rounds in which every seat plays its best.
"""

from random import Random

import numpy as np

from tools.tune.learner import Learner
from tools.tune.practice import Round, play_out
from tools.tune.tables import practice_table

CHANCE = 1  # which of the network's outputs it is


def calibrate(learner: Learner, rounds: int, rng: Random) -> None:
    tables = [practice_table(rng) for _ in range(rounds)]
    played = [Round(table._replace(bots=[None] * len(table.bots)), rng, explores=False) for table in tables]
    play_out(played, learner)
    results = [
        (step.numbers, round.ended.winner == seat)
        for round in played
        if round.ended
        for seat, steps in enumerate(round.steps)
        for step in steps
        if not step.forced
    ]
    rows, wins = zip(*results, strict=True)
    learner.refit(CHANCE, np.array(rows, np.float32), np.array(wins, np.float32))
