"""The entry point of both `manage.py` and the installed `durban-league` command."""

import os
import sys
from argparse import ArgumentParser
from importlib.metadata import version

from django.core.management import execute_from_command_line

from durban_league.data import startup

# These leave the site's data alone.
WITHOUT_DATA = {"arena", "bench", "check", "help", "makemigrations", "replay"}


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):
        # Django would answer with its own.
        print(version("durban-league"))
        return
    # Django reads this option only later, and the data folder is in the settings.
    options = ArgumentParser(add_help=False, allow_abbrev=False)
    options.add_argument("--settings", default=os.environ.get("DJANGO_SETTINGS_MODULE"))
    os.environ["DJANGO_SETTINGS_MODULE"] = options.parse_known_args()[0].settings or "durban_league.settings"
    command = sys.argv[1] if sys.argv[1:] else "help"
    if command == "restore":  # which must work on data that cannot be opened
        startup.keep_files_private()
    elif command not in WITHOUT_DATA and {"-h", "--help"}.isdisjoint(sys.argv):
        startup.open_data(
            record_key=command in ("serve", "runserver", "loaddata"),
            any_key=command in ("backup", "replace_key"),
        )
    execute_from_command_line(sys.argv)
