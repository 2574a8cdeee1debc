"""Measures this app beside boardgame.io, in turn and several times, and prints medians and ratios.

    make bench                  # moves and whole matches against the peer, then events' starts
    make bench ARGS=moves       # or whole, event or clubs: one of those
    make bench ARGS="event --runs 1"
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
COLUMNS = (
    *("moves_per_s", "p50_ms", "p99_ms", "bytes_per_move_per_seat", "cpu_ms_per_move", "kb_per_socket"),
    *("matches_per_s", "cpu_ms_per_match", "first_seated_s", "all_seated_s"),
    *("cpu_s", "moves_per_entrant", "later_moves_per_entrant"),
)
# Few enough tables, for long enough, that the slowest side finishes several matches at each.
WHOLE = Plan(tables=12, seconds=20, whole_matches=True)


class DurablePostgreSQL(PostgreSQL):
    def command(self) -> list[str]:
        """The tests' server skips fsync, which would flatter both sides."""
        return [word for word in super().command() if word != "-F"]


def peer(database_url: str = "", *, whole_matches: bool = False) -> Figures:
    env = os.environ | {"PEER_DATABASE_URL": database_url}
    script = ["whole.js", str(WHOLE.tables), str(WHOLE.seconds)] if whole_matches else ["bench.js"]
    done = subprocess.run(["node", *script], cwd=PEER, env=env, stdout=subprocess.PIPE, check=True)
    figures: Figures = json.loads(done.stdout.splitlines()[-1])
    return figures


def medians(loads: dict[str, Callable[[], Figures]], runs: int) -> dict[str, Figures]:
    """One run of each, then again: changes in the machine's load then affect all alike."""
    results = defaultdict(list)
    for number in range(1, runs + 1):
        for name, load in loads.items():
            results[name].append(load())
            print(f"run {number}, {name}: {json.dumps(results[name][-1])}", flush=True)
    middle = {
        name: {column: median(one[column] for one in each) for column in COLUMNS if column in each[0]}
        for name, each in results.items()
    }
    shown = [column for column in COLUMNS if any(column in figures for figures in middle.values())]
    print(f"\n| median of {runs} | {' | '.join(shown)} |\n{'|---' * (len(shown) + 1)}|")
    for name, figures in middle.items():
        print(f"| {name} | {' | '.join(str(figures.get(column, '')) for column in shown)} |")
    return middle


def against_the_peer(postgresql: PostgreSQL, runs: int, plan: Plan, figure: str) -> None:
    if not (PEER / "node_modules").is_dir():
        subprocess.run(["npm", "ci"], cwd=PEER, check=True)
    theirs = partial(peer, whole_matches=plan.whole_matches)
    loads: dict[str, Callable[[], Figures]] = {
        "peer, in memory": theirs,
        "ours, SQLite": partial(run, plan),
        "peer, PostgreSQL": lambda: theirs(postgresql.new_database(f"peer_{os.urandom(4).hex()}")),
        "ours, PostgreSQL": partial(run, plan, postgresql.url),
    }
    middle = medians(loads, runs)
    print()
    for ours in (name for name in loads if not name.startswith("peer")):
        beside = "peer, PostgreSQL" if ours.endswith("PostgreSQL") else "peer, in memory"
        print(f"{ours} against {beside}: {middle[ours][figure] / middle[beside][figure]:.2f}x")


def an_event(postgresql: PostgreSQL, runs: int) -> None:
    medians({"200 entrants, beside 50 paced tables": partial(run, Plan(pace=1, entrants=200))}, runs)


def many_clubs(postgresql: PostgreSQL, runs: int) -> None:
    medians({"100 clubs of 8, beside 1,000 idle": partial(run, Plan(tables=0, entrants=8, clubs=100))}, runs)


def at_scale(postgresql: PostgreSQL, runs: int) -> None:
    with Redis() as redis:
        loads: dict[str, Callable[[], Figures]] = {
            "250 paced": partial(run, Plan(250, 20, pace=1)),
            "250 paced, PostgreSQL": partial(run, Plan(250, 20, pace=1), postgresql.url),
            "three-round matches, 5 pages a second": partial(run, Plan(50, 75, 5, rounds=3, pages=5)),
            "one-round matches, 10 pages a second": partial(run, Plan(50, 20, 5, rounds=1, pages=10)),
            "1,000 paced": partial(run, Plan(1000, 20, pace=1)),
            "two workers, PostgreSQL, Redis": partial(run, Plan(workers=2), postgresql.url, redis.url),
            "2,000 one-round matches": partial(run, Plan(10, rounds=1, matches=2000)),
        }
        medians(loads, runs)


PARTS: dict[str, Callable[[PostgreSQL, int], None]] = {
    "moves": partial(against_the_peer, plan=Plan(), figure="moves_per_s"),
    "whole": partial(against_the_peer, plan=WHOLE, figure="matches_per_s"),
    "event": an_event,
    "clubs": many_clubs,
    "scale": at_scale,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("part", nargs="?", choices=["peer", *PARTS], default="peer")
    parser.add_argument("--runs", type=int, help="default: 3, or 1 at scale")
    arguments = parser.parse_args()
    with DurablePostgreSQL() as server:
        for part in ("moves", "whole", "event", "clubs") if arguments.part == "peer" else (arguments.part,):
            PARTS[part](server, arguments.runs or (1 if part == "scale" else 3))
