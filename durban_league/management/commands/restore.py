from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from durban_league.data import restoring


class Command(BaseCommand):
    help = "Puts a backup in the database's place, and keeps what it replaces. Stop the site first."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="the backup")
        parser.add_argument(
            "--new-key", action="store_true", help="if the backup's secret key is lost: logs everyone out"
        )

    def handle(self, *, file: str, new_key: bool, **options: Any) -> None:
        path = Path(file).expanduser().absolute()
        kept = restoring.restore(path, new_key)
        self.stdout.write(f"Checked and restored {path}\n{kept}")
        if new_key:
            self.stdout.write("The data has a new key, and everyone is logged out.")
        self.stdout.write("You can start the site now.")
