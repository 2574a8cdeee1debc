import contextlib
import os
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from durban_league.data import backups


class Command(BaseCommand):
    help = "Takes a consistent copy of the database. People can go on playing."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "target", nargs="?", help="a new file, or a folder (default: backups/ in the data folder)"
        )

    def handle(self, *, target: str | None, **options: Any) -> None:
        path = Path(target).expanduser() if target else backups.usual_folder()
        with contextlib.suppress(OSError):  # `backups.make` gets the same error, and reports it
            if not target or target.endswith(("/", os.sep)) or path.is_dir():
                path /= backups.new_name()
        self.stdout.write(str(backups.make(path)))
