"""Times the list pages on scratch data of two sizes: `uv run python -m benchmarks.pages [--postgresql]`."""

import argparse
import gc
import os
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from random import Random
from typing import Any

from benchmarks.scratch import scratch_site

LIMIT_MS, LIMIT_RATIO = 100, 2
ROUNDS = 12
# Each with who asks for it.
PAGES = [
    ("/", "stranger"),
    ("/", "busiest"),
    ("/clubs/", "busiest"),
    ("/clubs/club-1/", "busiest"),
    ("{event}", "busiest"),
    ("{season}", "busiest"),
    ("{match}", "busiest"),
    ("{match}review/", "busiest"),
    ("/friends/", "busiest"),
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


def addresses() -> dict[str, str]:
    """Of a night and a season of the first club, and of a match that is really played and reviewed."""
    from accounts.models import Player
    from games import live, rooms
    from games.league.models import Club
    from games.reviews.jobs import make_review

    club, match = Club.objects.get(slug="club-1"), rooms.play_now(Player.objects.get(pk=1)).matches.get()
    live.play_out(match)
    make_review.call(match.pk)
    shown = {"event": club.events.latest("pk"), "season": club.seasons.get(), "match": match}
    return {name: row.get_absolute_url() for name, row in shown.items()}


def time_pages(named: dict[str, str]) -> list[float]:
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
        if (status := clients[who].get(path.format(**named)).status_code) != 200:
            sys.exit(f"{path} answered {status}.")

    rounds = [[milliseconds(partial(fetch, *page)) for page in PAGES] for _ in range(ROUNDS)]
    return [min(times) for times in zip(*rounds, strict=True)]


def time_long_jobs() -> None:
    """What goes through the busiest player's whole history, or every later match."""
    from django.db import connection
    from django.test import Client

    from accounts.guests import create_guest
    from accounts.models import Player
    from games import live, rooms
    from games.models import Match
    from games.players.guests import merge_guest
    from games.standings import void_match
    from tests.support.jobs import run_jobs

    busiest, guest, client = Player.objects.get(pk=1), create_guest(), Client()
    client.force_login(busiest)
    live.play_out(rooms.play_now(guest).matches.get())
    run_jobs()
    theirs = Match.objects.filter(participants__player=busiest).order_by("sequence")
    oldest = theirs.filter(participants__rated=True, options__preset="durban")[0]
    work: dict[str, Callable[[], object]] = {
        "their CSV": lambda: client.get(f"{busiest.get_absolute_url()}matches.csv"),
        "their export": lambda: client.get("/accounts/data.json"),
        "merging a guest into them": lambda: (merge_guest(guest, busiest), run_jobs()),
        "voiding their first rated match": lambda: (void_match(oldest), run_jobs()),
    }
    print(f"\n| for a player of {theirs.count():,} matches | ms, jobs included | longest transaction, ms |")
    # As workers and the job process do.
    gc.freeze()
    for name, job in work.items():
        with connection.execute_wrapper(stopwatch := TransactionStopwatch()):
            print(f"| {name} | {milliseconds(job):,.0f} | {1000 * stopwatch.longest:.0f} |")


class TransactionStopwatch:
    """Times each transaction from its first query to its commit."""

    def __init__(self) -> None:
        self.longest, self._open = 0.0, False

    def __call__(self, execute: Callable[..., object], *query: Any) -> object:
        connection = query[-1]["connection"]
        if connection.in_atomic_block and not self._open:
            self._open = True
            connection.on_commit(partial(self._stop, time.perf_counter()))
        return execute(*query)

    def _stop(self, began: float) -> None:
        self.longest, self._open = max(self.longest, time.perf_counter() - began), False


def measure(players: int) -> bool:

    from benchmarks.population import MATCHES_A_PLAYER, grow_to

    rng, times, named = Random(0), [], {}
    sizes = (players // 10, players)
    for size in sizes:
        print(f"Storing {size:,} players and {size * MATCHES_A_PLAYER:,} matches…", file=sys.stderr)
        grow_to(size, rng)
        named = named or addresses()
        times.append(time_pages(named))
    print(f"| page | asked by | {sizes[0]:,} players, ms | {sizes[1]:,} players, ms | ratio |")
    for (path, who), small, large in zip(PAGES, *times, strict=True):
        print(f"| `{path}` | {who} | {small:.1f} | {large:.1f} | {large / small:.2f} |")
    time_long_jobs()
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
