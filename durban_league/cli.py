"""The entry point of both `manage.py` and the installed `durban-league` command."""

import os
import sys
from importlib.metadata import version

from django.core.management import execute_from_command_line


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):
        # Django would answer with its own.
        print(version("durban-league"))
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "durban_league.settings")
    execute_from_command_line(sys.argv)
