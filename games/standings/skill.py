"""The rating arithmetic. `benchmarks/ratings.py` is the simulation that chose its parameters."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import BradleyTerryFull


class Skill(NamedTuple):
    mu: float
    sigma: float

    @property
    def points(self) -> int:
        # Not openskill's ordinal, which rises as sigma falls and so rewards playing a lot.
        return round(self.mu)


class Finish(NamedTuple):
    skill: Skill
    place: int
    may_gain: bool = True


NEW = Skill(mu=1500.0, sigma=200.0)
# Beta is the luck in one match. Sigma is small beside it, so a lucky start moves a rating little.
# A gamma of 1 lets sigma fall as fast as the evidence allows; tau keeps old ratings able to move.
MODEL = BradleyTerryFull(mu=NEW.mu, sigma=NEW.sigma, beta=500.0, tau=12.0, gamma=lambda *_: 1.0)


def rate(finishes: Sequence[Finish], model: BradleyTerryFull = MODEL) -> list[Skill]:
    """Each player's skill after a match."""
    # Sorted, so that not even rounding depends on the seats.
    ordered = sorted(finishes)
    teams = model.rate(
        [[model.rating(*finish.skill)] for finish in ordered], ranks=[finish.place for finish in ordered]
    )
    after = {finish: Skill(team[0].mu, team[0].sigma) for finish, team in zip(ordered, teams, strict=True)}
    return [
        after[finish] if finish.may_gain or after[finish].mu <= finish.skill.mu else finish.skill
        for finish in finishes
    ]
