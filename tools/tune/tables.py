"""The rounds that the hard bot practises on: many rules, seats, scores and opponents."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import NamedTuple, TypeVar

from games.bots import BOTS, Bot
from games.engine import CLASSIC, DURBAN, MAU_MAU, MZANSI, BadRules, Rules
from games.engine.rules import OPTION_VALUES
from tools.tune.sparring import hoarder, miser, thrifty

T = TypeVar("T")

# Each of these maps a thing to how often it comes up. None is random house rules, or the learner itself.
_RULES = {DURBAN: 42, CLASSIC: 28, MZANSI: 8, MAU_MAU: 8, None: 14}
_SEATS = {2: 54, 3: 5, 4: 36, 5: 2, 6: 2, 8: 1}
_OPPONENTS: dict[Bot | None, int] = {
    None: 10,
    BOTS["greedy"]: 46,
    BOTS["random"]: 12,
    thrifty: 10,
    hoarder: 16,
    miser: 6,
}
# The share of tables where the learner has every seat. Only these teach the chance of winning a round.
AMONG_EQUALS = 0.3


class Table(NamedTuple):
    rules: Rules
    round: int
    scores: tuple[int, ...]
    bots: list[Bot | None]  # None for the learner


def practice_table(rng: Random) -> Table:
    """Mostly a one-round match; else some round of a longer one, with scores to suit."""
    rules, players = _pick(rng, _RULES) or random_rules(rng), _pick(rng, _SEATS)
    length = rng.random()
    if length < 0.6:
        end_by, end_at, round, most = "rounds", 1, 1, 0
    elif length < 0.85:
        end_by, end_at, round = "points", rng.choice([50, 50, 50, 100, 100, 200]), 1
        most = rng.choice([0, end_at - 1, end_at - 1])
    else:
        end_by, end_at = "rounds", rng.choice([3, 3, 3, 5, 10])
        round = rng.randint(1, end_at)
        most = 40 * (round - 1)
    scores = tuple(rng.randint(0, most) for _ in range(players))
    return Table(replace(rules, end_by=end_by, end_at=end_at), round, scores, _bots(rng, players))


def random_rules(rng: Random) -> Rules:
    """A preset with some options changed."""
    while True:
        changes = {
            option: rng.choice(values)
            for option, values in OPTION_VALUES.items()
            if option != "end_by" and rng.random() < 0.3
        }
        try:
            return Rules.from_options({"preset": rng.choice(["durban", "durban", "classic"]), **changes})
        except BadRules:
            continue


def _bots(rng: Random, players: int) -> list[Bot | None]:
    if rng.random() < AMONG_EQUALS:
        return [None] * players
    alike = rng.random() < 0.5
    bots = [_pick(rng, _OPPONENTS)] * players if alike else [_pick(rng, _OPPONENTS) for _ in range(players)]
    bots[rng.randrange(players)] = None
    return bots


def _pick(rng: Random, weights: Mapping[T, int]) -> T:
    return rng.choices(list(weights), list(weights.values()))[0]
