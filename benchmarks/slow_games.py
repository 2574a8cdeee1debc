"""What idle slow games cost a server: `uv run python -m benchmarks.slow_games [--games 10000]`."""

import argparse
import time

from benchmarks.scratch import scratch_site

# Long enough for every sweep that comes round within a minute.
WATCHED, SETTLING = 61, 4
PLAYERS = 200


def open_games(count: int) -> None:
    from django.db import transaction

    from accounts.models import Player
    from games import rooms
    from games.models.bulletin import Bulletin
    from games.models.source import FRIENDS
    from tests.support.jobs import run_jobs

    players = [Player.objects.create_user(f"Bench{number}") for number in range(PLAYERS)]
    setup = rooms.Setup(size=2, timer=86400)
    with transaction.atomic():
        for game in range(count):
            rooms.deal_table([players[game % PLAYERS], players[(game + 1) % PLAYERS]], setup, FRIENDS)
            # Each deal queues a job to tell its first player. Only after that is the game idle.
            run_jobs()
    # What the deals told open pages would be gone within two minutes.
    Bulletin.objects.all().delete()


def watch_a_server(games: int) -> None:
    from games.bench.plan import Plan
    from games.bench.scratch_site import serving

    with serving(Plan()) as server:
        time.sleep(SETTLING)
        before = server.cpu_seconds()
        time.sleep(WATCHED)
        cpu = 1000 * (server.cpu_seconds() - before) / WATCHED
        print(
            f"{games:,} slow games: {cpu:.1f} ms of CPU a second, {server.memory() / 2**20:.0f} MB",
            flush=True,
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    games = parser.parse_args().games
    with scratch_site():
        watch_a_server(0)
        open_games(games)
        watch_a_server(games)
