import contextlib
import os
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from durban_league.data import backups, folders


class Command(BaseCommand):
    help = "Takes a consistent copy of the database. People can go on playing."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "target", nargs="?", help="a new file, or a folder (default: where the daily backups go)"
        )

    def handle(self, *, target: str | None, **options: Any) -> None:
        path = Path(target).expanduser() if target else folders.chosen()
        with contextlib.suppress(OSError):  # `backups.make` gets the same error, and reports it
            if not target or target.endswith(("/", os.sep)) or path.is_dir():
                path = folders.by_hand(path)
        self.stdout.write(str(backups.make(path)))
