"""Running one benchmark in a process of its own, whose settings can only reach scratch data."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from secrets import token_hex
from typing import Any
from urllib.parse import urlsplit

import psycopg
from psycopg import sql

SITE_SETTINGS = ("DURBAN_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL", "DJANGO_")


class BenchFailed(Exception):
    pass


@dataclass(frozen=True)
class Plan:
    tables: int = 50
    seconds: float = 10
    pace: float | None = None  # moves a second at each table; none for flat out
    workers: int = 1
    rounds: int = 20
    pages: float = 0  # loaded each second, beside the play
    matches: int = 0  # if set, stop after this many rather than after `seconds`
    whole_matches: bool = False  # with gathering, results and rematches, as browsers do them
    entrants: int = 0  # if set, an event of this many starts beside the play
    clubs: int = 0  # if set, this many such events start together, and ten times as many with nobody there

    def described(self, store: str) -> dict[str, Any]:
        return {"store": store, "workers": self.workers, "tables": self.tables}


def run(plan: Plan, postgresql: str = "", redis: str = "") -> dict[str, Any]:
    with tempfile.TemporaryDirectory(prefix="durban-bench-") as folder, _scratch_database(postgresql) as url:
        env = {name: value for name, value in os.environ.items() if not name.startswith(SITE_SETTINGS)}
        env |= {
            "DURBAN_DATA_DIR": folder,
            "DURBAN_PACE": "0",
            "DJANGO_SETTINGS_MODULE": "durban_league.settings",
        }
        env |= {name: value for name, value in (("DATABASE_URL", url), ("REDIS_URL", redis)) if value}
        command = [sys.executable, "-m", "games.bench", json.dumps(asdict(plan))]
        done = subprocess.run(command, env=env, stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode:
        raise BenchFailed(done.stdout.strip() or "The benchmark stopped with the error above.")
    figures: dict[str, Any] = json.loads(done.stdout)
    return figures


@contextmanager
def _scratch_database(server_url: str) -> Iterator[str]:
    """A new database beside the one that the URL names, which is left alone."""
    if not server_url:
        yield ""
        return
    name = f"durban_bench_{token_hex(4)}"
    parts = urlsplit(server_url)
    try:
        with psycopg.connect(server_url, autocommit=True, connect_timeout=5) as server:
            server.execute(sql.SQL("CREATE DATABASE {}").format(sql.Identifier(name)))
            try:
                yield f"{parts.scheme}://{parts.netloc}/{name}?{parts.query}".removesuffix("?")
            finally:
                server.execute(sql.SQL("DROP DATABASE {} WITH (FORCE)").format(sql.Identifier(name)))
    except psycopg.Error as error:
        raise BenchFailed(
            f"A scratch database could not be made on that PostgreSQL server: {error}"
        ) from error
