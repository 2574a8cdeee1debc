import contextlib
import sys
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection

from common import assets
from durban_league.data import storage
from durban_league.hosting import first_admin, watch
from durban_league.server import job_process, network, supervisor, worker


class Command(BaseCommand):
    help = "Brings the database up to date and serves the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="0.0.0.0 lets other devices in (default: this machine only)"
        )
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free one (default: 8000)")
        parser.add_argument(
            "--workers", type=int, default=1, help="more than one needs REDIS_URL (default: 1)"
        )

    def handle(self, *, host: str, port: int, workers: int, **options: Any) -> None:
        check_workers(workers)
        with (
            contextlib.suppress(KeyboardInterrupt),
            network.listen(host, port) as listener,
            storage.claimed(),
        ):
            storage.migrate()
            on_ready = partial(network.print_banner, listener, first_admin.offer_link())
            connection.close()
            with job_process.kept_running(), watch.beside_the_server():
                assets.collect()
                if workers == 1:
                    worker.run(listener, on_ready)
                else:
                    if connection.vendor == "postgresql":
                        connection.close_pool()  # type: ignore[attr-defined]
                    supervisor.run(listener, workers, on_ready)


def check_workers(workers: int) -> None:
    if workers < 1:
        raise CommandError(f"--workers must be 1 or more, not {workers}.")
    if workers > 1 and not settings.REDIS_URL:
        raise CommandError(
            "Several workers need Redis to tell each other of moves. Set REDIS_URL, or use one worker."
        )
    if workers > 1 and sys.platform == "win32":
        raise CommandError("Workers cannot share a port on Windows. Use one worker.")
