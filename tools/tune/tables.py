"""The tables that the hard bot practises at: many rules, seats, lengths and opponents."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import TypeVar

from games.engine import CLASSIC, DURBAN, MAU_MAU, MZANSI, BadRules, Rules
from games.engine.rules import OPTION_VALUES
from games.engine.sides import PARTNERS_SEATS, partner_of
from tools.tune.native.layout import Style

T = TypeVar("T")

ONE_ROUND, TO_50 = ("rounds", 1), ("points", 50)

# Each of these maps a thing to how often it comes up. None is random house rules, or partners.
_RULES = {DURBAN: 44, CLASSIC: 31, MZANSI: 8, MAU_MAU: 7, None: 10}
_SEATS = {2: 47, 3: 6, 4: 20, 5: 1.5, 6: 1, 8: 0.5, None: 24}
_LENGTHS = {
    ONE_ROUND: 60,
    TO_50: 20,
    ("points", 100): 7,
    ("points", 200): 3,
    ("rounds", 3): 6,
    ("rounds", 5): 2,
    ("rounds", 10): 2,
}
_OPPONENTS = {
    Style.LEARNER: 8,
    Style.GREEDY: 52,
    Style.AT_RANDOM: 10,
    Style.THRIFTY: 10,
    Style.HOARDER: 15,
    Style.MISER: 5,
}
# People will be its partners too, so it must not count on a copy of itself.
_PARTNERS = {Style.LEARNER: 80, Style.GREEDY: 6, Style.AT_RANDOM: 3, Style.THRIFTY: 4, Style.HOARDER: 7}
# The share of tables where the learner has every seat. Only these teach the chance of winning a round.
AMONG_EQUALS = 0.27


def practice_table(rng: Random) -> tuple[Rules, list[Style]]:
    seats = _pick(rng, _SEATS)
    rules = match_rules(_pick(rng, _RULES) or random_rules(rng), _pick(rng, _LENGTHS), seats is None)
    return rules, _styles(rng, rules, seats or PARTNERS_SEATS)


@lru_cache(maxsize=256)
def match_rules(rules: Rules, length: tuple[str, int], partners: bool) -> Rules:
    return replace(rules, end_by=length[0], end_at=length[1], partners=partners)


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


def _styles(rng: Random, rules: Rules, players: int) -> list[Style]:
    if rng.random() < AMONG_EQUALS:
        return [Style.LEARNER] * players
    alike = rng.random() < 0.6
    styles = [_pick(rng, _OPPONENTS)] * players if alike else [_pick(rng, _OPPONENTS) for _ in range(players)]
    seat = rng.randrange(players)
    styles[seat] = Style.LEARNER
    if (partner := partner_of(rules, seat)) is not None:
        styles[partner] = _pick(rng, _PARTNERS)
    return styles


def _pick(rng: Random, weights: Mapping[T, float]) -> T:
    return rng.choices(list(weights), list(weights.values()))[0]
