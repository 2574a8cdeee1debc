"""The entry point of both `manage.py` and the installed `durban-league` command."""

import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "durban_league.settings")
    execute_from_command_line(sys.argv)
