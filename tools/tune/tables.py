"""The rounds that the hard bot practises on: many rules, seats, scores and opponents."""

from dataclasses import replace
from random import Random

from games.bots import BOTS, Bot
from games.engine import CLASSIC, DURBAN, BadRules, Rules, State
from games.engine.deal import deal
from games.engine.rules import OPTION_VALUES
from tools.tune.sparring import hoarder, miser, thrifty

# None is the learner itself.
_OPPONENTS: dict[Bot | None, int] = {
    None: 28,
    BOTS["greedy"]: 22,
    BOTS["random"]: 12,
    thrifty: 12,
    hoarder: 18,
    miser: 8,
}
_SEATS = {2: 72, 3: 5, 4: 19, 5: 2, 6: 2}


def opponent(rng: Random) -> Bot | None:
    return rng.choices(list(_OPPONENTS), list(_OPPONENTS.values()))[0]


def practice_round(rng: Random, house_rules: list[Rules]) -> State:
    """Mostly a one-round match; else some round of a longer one, with scores to suit."""
    rules = rng.choices([DURBAN, CLASSIC, rng.choice(house_rules)], [38, 48, 14])[0]
    players = rng.choices(list(_SEATS), list(_SEATS.values()))[0]
    length = rng.random()
    if length < 0.65:
        end_by, end_at, round, most = "rounds", 1, 1, 0
    elif length < 0.85:
        end_by, end_at, round = "points", rng.choice([50, 50, 50, 100, 200]), 1
        most = rng.choice([0, end_at - 1, end_at - 1])
    else:
        end_by, end_at = "rounds", rng.choice([3, 3, 5])
        round = rng.randint(1, end_at)
        most = 40 * (round - 1)
    scores = tuple(rng.randint(0, most) for _ in range(players))
    # The arena's seeds are hex digits, so it can never be dealt one of these.
    seed = f"tune {rng.getrandbits(64)}"
    return deal(replace(rules, end_by=end_by, end_at=end_at), seed, round, scores)


def random_rules(rng: Random) -> Rules:
    """A preset with some options changed."""
    while True:
        changes = {
            option: rng.choice(values)
            for option, values in OPTION_VALUES.items()
            if option != "end_by" and rng.random() < 0.35
        }
        try:
            return Rules.from_options({"preset": rng.choice(["durban", "durban", "classic"]), **changes})
        except BadRules:
            continue
