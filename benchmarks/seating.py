"""The CPU time of seating a full event, game by game.

uv run python -m benchmarks.seating
"""

import time
from collections import Counter
from itertools import combinations
from random import Random

from games.league.events.seating import Tables, mixed

FIELDS = [(400, 4), (399, 4), (400, 3), (399, 2), (32, 4), (20, 4), (16, 4), (14, 4)]
# The last of seven games is seated by the standings.
GAMES = 6
SEEDS = 5


def main() -> None:
    print("players  seats  slowest game  most repeats in a night")
    for players, seats in FIELDS:
        nights = [_night(players, seats, Random(seed)) for seed in range(SEEDS)]
        slowest, repeats = map(max, zip(*nights, strict=True))
        print(f"{players:7}  {seats:5}  {1000 * slowest:9.0f} ms  {repeats:23}")


def _night(players: int, seats: int, chance: Random) -> tuple[float, int]:
    games: list[Tables] = []
    slowest = 0.0
    for game in range(1, GAMES + 1):
        start = time.process_time()
        games.append(mixed(range(players), seats, games, chance, more_to_mix=game < GAMES))
        slowest = max(slowest, time.process_time() - start)
    met = Counter(pair for tables in games for table in tables for pair in combinations(sorted(table), 2))
    return slowest, met.total() - len(met)


if __name__ == "__main__":
    main()
