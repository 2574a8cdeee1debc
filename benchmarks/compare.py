"""Measures this app beside boardgame.io, in turn and several times, and prints medians and ratios.

    make bench                  # flat out, against the peer
    make bench ARGS=scale       # paced tables, long matches, many matches, two workers

It starts its own PostgreSQL and Redis on spare ports. The peer needs Node.js.
"""

import argparse
import json
import os
import subprocess
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from games.bench.plan import Plan, run
from tests.support.services import PostgreSQL, Redis

Figures = dict[str, Any]

PEER = Path(__file__).with_name("peer")
COLUMNS = ("moves_per_s", "p50_ms", "p99_ms", "bytes_per_move_per_seat", "cpu_ms_per_move", "kb_per_socket")
# Ours, the peer's, and the least ratio that we hold ourselves to.
TARGETS = (
    ("Daphne, PostgreSQL", "peer, PostgreSQL", 3),
    ("Daphne, SQLite", "peer, in memory", 0.4),
    ("Uvicorn, SQLite", "peer, in memory", 0.8),
)


class DurablePostgreSQL(PostgreSQL):
    def command(self) -> list[str]:
        """The tests' server skips fsync, which would flatter both sides."""
        return [word for word in super().command() if word != "-F"]


def peer(database_url: str = "") -> Figures:
    env = os.environ | {"PEER_DATABASE_URL": database_url}
    done = subprocess.run(["node", "bench.js"], cwd=PEER, env=env, stdout=subprocess.PIPE, check=True)
    figures: Figures = json.loads(done.stdout.splitlines()[-1])
    return figures


def medians(loads: dict[str, Callable[[], Figures]], runs: int) -> dict[str, Figures]:
    """One run of each, then again: the machine's moods fall on all alike."""
    results = defaultdict(list)
    for number in range(1, runs + 1):
        for name, load in loads.items():
            results[name].append(load())
            print(f"run {number}, {name}: {json.dumps(results[name][-1])}", flush=True)
    middle = {
        name: {column: median(one[column] for one in each) for column in COLUMNS if column in each[0]}
        for name, each in results.items()
    }
    print(f"\n| median of {runs} | {' | '.join(COLUMNS)} |\n{'|---' * (len(COLUMNS) + 1)}|")
    for name, figures in middle.items():
        print(f"| {name} | {' | '.join(str(figures.get(column, '')) for column in COLUMNS)} |")
    return middle


def against_the_peer(postgresql: PostgreSQL, runs: int) -> None:
    if not (PEER / "node_modules").is_dir():
        subprocess.run(["npm", "ci"], cwd=PEER, check=True)
    loads: dict[str, Callable[[], Figures]] = {
        "peer, in memory": peer,
        "Daphne, SQLite": partial(run, Plan()),
        "Uvicorn, SQLite": partial(run, Plan(server="uvicorn")),
        "peer, PostgreSQL": lambda: peer(postgresql.new_database(f"peer_{os.urandom(4).hex()}")),
        "Daphne, PostgreSQL": partial(run, Plan(), postgresql.url),
    }
    middle = medians(loads, runs)
    print()
    for ours, theirs, least in TARGETS:
        ratio = middle[ours]["moves_per_s"] / middle[theirs]["moves_per_s"]
        print(f"{ours} against {theirs}: {ratio:.2f}x (at least {least}x)")


def at_scale(postgresql: PostgreSQL, runs: int) -> None:
    with Redis() as redis:
        loads: dict[str, Callable[[], Figures]] = {
            "250 paced": partial(run, Plan(250, 20, pace=1)),
            "250 paced, Uvicorn": partial(run, Plan(250, 20, pace=1, server="uvicorn")),
            "250 paced, PostgreSQL": partial(run, Plan(250, 20, pace=1), postgresql.url),
            "three-round matches, 5 pages a second": partial(run, Plan(50, 75, 5, rounds=3, pages=5)),
            "one-round matches, 10 pages a second": partial(run, Plan(50, 20, 5, rounds=1, pages=10)),
            "1,000 paced": partial(run, Plan(1000, 20, pace=1)),
            "two workers, PostgreSQL, Redis": partial(run, Plan(workers=2), postgresql.url, redis.url),
            "2,000 one-round matches": partial(run, Plan(10, rounds=1, matches=2000)),
        }
        medians(loads, runs)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("part", nargs="?", choices=["peer", "scale"], default="peer")
    parser.add_argument("--runs", type=int, help="default: 3 against the peer, 1 at scale")
    arguments = parser.parse_args()
    with DurablePostgreSQL() as server:
        if arguments.part == "peer":
            against_the_peer(server, arguments.runs or 3)
        else:
            at_scale(server, arguments.runs or 1)
