"""The simulation behind the rating's parameters: `uv run python -m benchmarks.ratings [--runs N]`."""

import argparse
import os
from collections.abc import Callable, Sequence
from random import Random
from statistics import correlation, fmean
from typing import NamedTuple

import django
from openskill.models import BradleyTerryFull

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "durban_league.settings")
django.setup()

from games.standings.skill import MODEL, Finish, Skill, rate  # noqa: E402

# The groups of equal players, by about how many matches each of them plays.
VOLUMES = (5, 20, 80, 320)
GROUP = 25
FIELD = 20


class System(NamedTuple):
    model: BradleyTerryFull
    rank_by: Callable[[Skill], float] = lambda skill: skill.points

    def newcomers(self, count: int) -> list[Skill]:
        return [Skill(self.model.mu, self.model.sigma)] * count

    def play(self, skills: list[Skill], best_first: Sequence[int]) -> None:
        finishes = [Finish(skills[player], place) for place, player in enumerate(best_first, 1)]
        for player, skill in zip(best_first, rate(finishes, self.model), strict=True):
            skills[player] = skill


def varied(**parameters: float) -> System:
    ours = {name: getattr(MODEL, name) for name in ("mu", "sigma", "beta", "tau", "gamma")}
    return System(BradleyTerryFull(**ours | parameters))


SYSTEMS = {
    "ours": System(MODEL),
    "sigma 600": varied(sigma=600),
    "tau 0": varied(tau=0),
    "tau 60": varied(tau=60),
    "openskill's defaults, by ordinal": System(BradleyTerryFull(), lambda skill: skill.mu - 3 * skill.sigma),
}


def equals(system: System, rng: Random) -> tuple[float, list[float]]:
    """Pure chance at tables of 2 to 4: how rank follows volume, and each group's share of the top tenth."""
    volume = [matches for matches in VOLUMES for _ in range(GROUP)]
    players = range(len(volume))
    skills = system.newcomers(len(volume))
    for _ in range(sum(volume) // 3):
        table: list[int] = []
        size = rng.choice((2, 3, 4))
        while len(table) < size:
            table = list(dict.fromkeys(table + rng.choices(players, volume)))
        rng.shuffle(table)
        system.play(skills, table)
    worst_first = sorted(players, key=lambda player: (system.rank_by(skills[player]), rng.random()))
    top = [volume[player] for player in worst_first[-len(volume) // 10 :]]
    follows = correlation(players, [VOLUMES.index(volume[player]) for player in worst_first])
    return follows, [top.count(matches) / len(top) for matches in VOLUMES]


def better_stands_above(system: System, rng: Random, matches: int = 200) -> bool:
    """Players 0 and 1 win 60% and 50% of their two-player matches against one field of equals."""
    skills = system.newcomers(2 + FIELD)
    for _ in range(matches):
        for player, chance in enumerate((0.6, 0.5)):
            opponent = 2 + rng.randrange(FIELD)
            system.play(skills, (player, opponent) if rng.random() < chance else (opponent, player))
    return system.rank_by(skills[0]) > system.rank_by(skills[1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1000, help="of 60%% against 50%%; a twentieth of equals")
    runs = max(parser.parse_args().runs, 20)
    print(f"| system | rank against matches played | top tenth, by {VOLUMES} matches | 60% above 50% |")
    for name, system in SYSTEMS.items():
        follows, shares = zip(*(equals(system, Random(run)) for run in range(runs // 20)), strict=True)
        top = ", ".join(f"{fmean(group):.0%}" for group in zip(*shares, strict=True))
        above = fmean(better_stands_above(system, Random(run)) for run in range(runs))
        print(f"| {name} | {fmean(follows):+.2f} | {top} | {above:.1%} |", flush=True)


if __name__ == "__main__":
    main()
