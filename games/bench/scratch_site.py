"""The scratch site: its players and rooms, and the server that is measured."""

import asyncio
import re
import subprocess
import sys
from collections.abc import Coroutine, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, TypeVar

import psutil
from django.core.management import call_command
from django.db import transaction
from django.test import Client

from accounts.models import Player
from common.open_files import allow_many_sockets
from games import rooms
from games.bench.load import Booking, Counted
from games.bench.plan import BenchFailed, Plan
from games.engine import DURBAN
from games.live.address import socket_path
from games.models import Entry

Result = TypeVar("Result")

CLIENT_THREADS = 200
SEATS = 4
TIMER = 60


def book_tables(plan: Plan) -> list[Booking]:
    call_command("migrate", verbosity=0)
    setup = rooms.Setup(replace(DURBAN, end_at=plan.rounds), SEATS, TIMER, False)
    bookings = []
    with transaction.atomic():
        for table in range(plan.tables):
            owner, *others = [Player.objects.create_user(f"Bench{table}x{seat}") for seat in range(SEATS)]
            room = rooms.create(owner, setup)
            for player in others:
                rooms.join(room, player)
            rooms.start(room, owner)
            cookies = [log_in(player) for player in (owner, *others)]
            bookings.append(Booking(room.get_absolute_url(), socket_path(room), cookies))
    return bookings


def count_missing(counted: Sequence[Counted]) -> int:
    """How many of these moves are not in the database, in their place."""
    stored: dict[str, list[str]] = {}
    moves = Entry.objects.filter(kind=Entry.Kind.MOVE).order_by("match_id", "number")
    for slug, move in moves.values_list("match__slug", "payload").iterator():
        stored.setdefault(slug, []).append(move)
    return sum(stored.get(one.match, [])[one.number : one.number + 1] != [one.move] for one in counted)


class Server:
    def __init__(self, port: int, pid: int) -> None:
        self.port = port
        parent = psutil.Process(pid)
        self._processes = [parent, *parent.children(recursive=True)]

    def cpu_seconds(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in self._processes)

    def memory(self) -> int:
        return sum(process.memory_info().rss for process in self._processes)


@contextmanager
def serving(plan: Plan) -> Iterator[Server]:
    allow_many_sockets()
    command = [sys.executable, "-m", "django", "serve", "--port=0", f"--workers={plan.workers}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            if not (process.stdout and (port := re.search(r":(\d+)/", process.stdout.readline()))):
                raise BenchFailed("The server did not start, for the reason above.")
            yield Server(int(port[1]), process.pid)
        finally:
            process.terminate()


def run(clients: Coroutine[Any, Any, Result], timeout: float | None = None) -> Result:
    with asyncio.Runner() as runner:
        # Each request in flight takes a thread.
        runner.get_loop().set_default_executor(ThreadPoolExecutor(CLIENT_THREADS))
        try:
            return runner.run(asyncio.wait_for(clients, timeout))
        except OSError as error:  # a timeout is one
            raise BenchFailed(f"The server stopped answering: {error!r}") from error


def log_in(player: Player) -> dict[str, str]:
    """The player's cookies."""
    client = Client()
    client.force_login(player)
    return {name: cookie.value for name, cookie in client.cookies.items()}
