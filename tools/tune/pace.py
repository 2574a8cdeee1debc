"""Keeping rounds short. Drawing or keeping while able to play wins more, so in practice it has a cost."""

from math import exp
from random import Random

import numpy as np

from games.engine import STYLES, Rules
from games.engine.styles import style_of
from tools.tune.learner import Floats
from tools.tune.strength import against_greedy
from tools.tune.tables import ONE_ROUND, match_rules

# In standing, and divided by one more than the number of players.
LEAST_COST, FIRST_COST = 0.034, 0.044
# For a game and its seats, the longest that the median round against `greedy` should be, in moves.
LONGEST = {("durban", 2): 34, ("mzansi", 2): 40, ("durban", 4): 44}
# A little over half of the rounds are kept within it, so that a short measurement agrees.
WITHIN = 0.525
# How far one reading moves a cost. The learner takes a while to respond, so more would overshoot.
GAIN = 0.7
ROUNDS_A_READING = 2000


class Pace:
    """Raises a cost while rounds are too long, and lowers it while they are not."""

    def __init__(self) -> None:
        self._costs = dict.fromkeys(LONGEST, FIRST_COST)

    def stalling_cost(self, rules: Rules, players: int) -> float:
        return self._costs.get((style_of(rules), 2 if players == 2 else 4), FIRST_COST) / (players + 1)

    def adjust(self, network: Floats, rng: Random) -> None:
        for (game, seats), longest in LONGEST.items():
            rules = match_rules(STYLES[game], ONE_ROUND, False)
            _, moves = against_greedy(network, rules, seats, ROUNDS_A_READING, rng)
            cost = self._costs[game, seats] * exp(GAIN * (WITHIN - np.mean(moves <= longest)))
            self._costs[game, seats] = max(LEAST_COST, cost)
