"""Times the list pages on scratch data of two sizes: `uv run python -m benchmarks.pages [--postgresql]`."""

import argparse
import os
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from random import Random

from benchmarks.scratch import scratch_site

LIMIT_MS, LIMIT_RATIO = 100, 2
ROUNDS = 20
# Each with who asks for it.
PAGES = [
    ("/", "stranger"),
    ("/leaderboard/", "last"),
    ("/leaderboard/?period=all&against=people", "last"),
    ("/leaderboard/?board=durban", "last"),
    ("/players/Player 00000/", "busiest"),
    ("/players/Player 00000/", "last"),
    ("/admin/games/room/", "staff"),
    ("/admin/games/room/?phase=waiting", "staff"),
    ("/admin/games/room/?q=Player 00020", "staff"),
    ("/admin/games/match/", "staff"),
    ("/admin/games/match/?state=void", "staff"),
    ("/admin/games/match/?q=Player 00000", "staff"),
    ("/admin/accounts/player/", "staff"),
    ("/admin/accounts/player/?q=Player 00020", "staff"),
]


def milliseconds(job: Callable[[], object]) -> float:
    """SQLite runs in this process, so CPU time is a job's whole cost, less any wait for a busy machine."""
    clock = time.perf_counter if "DATABASE_URL" in os.environ else time.process_time
    started = clock()
    job()
    return (clock() - started) * 1000


def time_pages() -> list[float]:
    """Each page's best time over several rounds, which is the one that other processes disturbed least."""
    from django.test import Client

    from accounts.models import Player
    from games.models import Rating

    people = {
        "busiest": Player.objects.get(username="Player 00000"),
        # Their own rank is the longest count.
        "last": Rating.objects.filter(preset="durban").earliest("points").player,
        "staff": Player.objects.get(username="Player 00001"),
    }
    Player.objects.filter(pk=people["staff"].pk).update(is_staff=True, is_superuser=True)
    clients = {who: Client() for who in (*people, "stranger")}
    for who, player in people.items():
        clients[who].force_login(player)

    def fetch(path: str, who: str) -> None:
        if (status := clients[who].get(path).status_code) != 200:
            sys.exit(f"{path} answered {status}.")

    rounds = [[milliseconds(partial(fetch, *page)) for page in PAGES] for _ in range(ROUNDS)]
    return [min(times) for times in zip(*rounds, strict=True)]


def time_voids() -> None:
    from games.models import Match
    from games.standings import void_match

    rated = Match.objects.filter(participants__rated=True, options__preset="durban").order_by("sequence")
    total = Match.objects.count()
    for later in (total // 100, total):
        match = rated.filter(sequence__gt=total - later)[0]
        took = milliseconds(partial(void_match, match))
        print(f"Voiding a rated match with {later:,} after it: {took:,.0f} ms")


def measure(players: int) -> bool:

    from benchmarks.population import MATCHES_A_PLAYER, grow_to

    rng, times = Random(0), []
    sizes = (players // 10, players)
    for size in sizes:
        print(f"Storing {size:,} players and {size * MATCHES_A_PLAYER:,} matches…", file=sys.stderr)
        grow_to(size, rng)
        times.append(time_pages())
    print(f"| page | asked by | {sizes[0]:,} players, ms | {sizes[1]:,} players, ms | ratio |")
    for (path, who), small, large in zip(PAGES, *times, strict=True):
        print(f"| `{path}` | {who} | {small:.1f} | {large:.1f} | {large / small:.2f} |")
    time_voids()
    return all(large < LIMIT_MS and large <= LIMIT_RATIO * small for small, large in zip(*times, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=10_000, help="the larger size (default: 10000)")
    parser.add_argument("--postgresql", action="store_true", help="start a scratch PostgreSQL and use that")
    options = parser.parse_args()
    if not 100 <= options.players <= 99_999:
        parser.error("--players must be from 100 to 99999")
    with ExitStack() as stack:
        database_url = ""
        if options.postgresql:
            from tests.support.services import PostgreSQL

            database_url = stack.enter_context(PostgreSQL()).url
        stack.enter_context(scratch_site(database_url))
        if not measure(options.players):
            sys.exit(
                f"A page took over {LIMIT_MS} ms, or over {LIMIT_RATIO} times as long at the larger size."
            )


if __name__ == "__main__":
    main()
