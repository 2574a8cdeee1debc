"""Bringing in nights of 2,000 and 20,000 rows on SQLite: the time, and the longest hold on the write lock.

uv run python -m benchmarks.importing [PLAYERS]
"""

import gc
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from random import Random

from benchmarks.scratch import scratch_site

SIZES = (2_000, 20_000)
PAGES = ("", "standings/", "games/", "games.csv")


def main() -> None:
    players = int(sys.argv[1]) if sys.argv[1:] else 400
    with scratch_site():
        _run(_file(8, 8), report=False)  # loads the libraries
        # As in a worker.
        gc.freeze()
        gc.set_threshold(10_000, 4, 200)
        small, large = (_run(_file(rows, players), report=True) for rows in SIZES)
    print(f"Ten times the rows took {large / small:.1f} times as long.")


def _file(rows: int, players: int) -> bytes:
    chance, lines = Random(1), ["game,table,player,score"]
    for row in range(rows):
        game, seat = divmod(row, players)
        lines.append(f"{game + 1},{seat // 4 + 1},Player {(seat + game) % players},{chance.randrange(100)}")
    return "\n".join(lines).encode()


def _run(data: bytes, report: bool) -> float:
    """Returns the seconds that the first import took."""
    from django.test import Client

    from accounts.models import Player
    from games.engine import DURBAN
    from games.league.imports import storing
    from games.league.imports.names import Names
    from games.league.imports.reading import files, nights
    from games.league.membership import clubs

    by = Player.objects.create(username=f"founder{len(data)}")
    club, rows = clubs.found(by, "Club", options=DURBAN.options()), data.count(b"\n")

    def bring_in() -> None:
        night = nights.read(files.read_file(data)[0])
        storing.store_night(club, by, night, Names(club, night, by), date(2020, 1, 3))

    def undo() -> None:
        storing.undo(storing.stored(club).latest("at"), by)

    def measure(step: str, work: Callable[[], object]) -> float:
        began = time.perf_counter()
        with _transactions() as held:
            work()
        seconds = time.perf_counter() - began
        if report:
            print(f"{rows:6} rows, {step:20} {seconds:6.2f} s, longest lock {1000 * max(held):4.0f} ms")
        return seconds

    first = measure("import", bring_in)
    client, address = Client(), club.events.get().get_absolute_url()
    client.force_login(by)
    for page in PAGES:
        measure(f"page /{page}", lambda page=page: _check(client.get(address + page).status_code))
    for step, work in (("replace", bring_in), ("undo replacement", undo), ("undo import", undo)):
        measure(step, work)
    return first


def _check(status: int) -> None:
    if status != 200:
        sys.exit(f"A page answered {status}.")


@contextmanager
def _transactions() -> Iterator[list[float]]:
    """The seconds from each BEGIN to the end of its commit."""
    from django.db import connection

    held, began = [0.0], [0.0]
    commit = connection.commit

    def timed_commit() -> None:
        commit()
        held.append(time.perf_counter() - began[0])

    def watch(execute: Callable[..., object], sql: str, *rest: object) -> object:
        if sql.startswith("BEGIN"):
            began[0] = time.perf_counter()
        return execute(sql, *rest)

    connection.commit = timed_commit
    try:
        with connection.execute_wrapper(watch):
            yield held
    finally:
        del connection.commit


if __name__ == "__main__":
    main()
