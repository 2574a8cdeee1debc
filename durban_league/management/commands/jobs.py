import contextlib
import os
import signal
import sys
from typing import Any

from django.core.management import BaseCommand
from django.db import DatabaseError

from common.jobs.runner import Runner
from durban_league.data import database, storage


class Command(BaseCommand):
    help = "Runs the stored jobs and the chores until it is stopped. `serve` starts one by itself."

    def handle(self, **options: Any) -> None:
        # The runner waits for a database that is down.
        with contextlib.suppress(DatabaseError, database.driver_error()):
            storage.refuse_unusable()
        runner = Runner()
        for stop_signal in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop_signal, lambda *_: runner.stop())
        self.stdout.write("Running jobs. Press Ctrl+C to stop.")
        self.stdout.flush()
        runner.run()
        if runner.stuck:
            os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])
