import json
import os
import sys
from argparse import ArgumentParser
from collections import deque
from collections.abc import Sequence
from io import TextIOWrapper
from random import Random
from typing import Any, cast

from django.core.management.base import BaseCommand, CommandError

from games import coach
from games.bots import BOTS, choose
from games.engine import BadMove, EngineError, State, view_of
from games.engine.position import position
from games.engine.record import LARGEST, Record, read_record
from games.text.refusals import explain
from games.text.transcript import printable, transcript


class Unreadable(Exception):
    """The file could not be opened."""


class Command(BaseCommand):
    help = "Replay match records and tell what happened. Exits 1 if any has an error. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help="a match record")
        parser.add_argument("--json", action="store_true", help="print the last position as a line of JSON")
        parser.add_argument("--each", action="store_true", help="show the position after every move")
        parser.add_argument(
            "--suggest",
            type=str.lower,
            choices=BOTS,
            metavar="LEVEL",
            help=f"with --json, add this bot's move to each unfinished position: {', '.join(BOTS)}",
        )
        parser.add_argument(
            "--review",
            action="store_true",
            help="with --json, print the coach's review in place of a position",
        )

    def run_from_argv(self, argv: list[str]) -> None:
        # A name may have letters that this console lacks.
        cast(TextIOWrapper, sys.stdout).reconfigure(errors="backslashreplace")
        super().run_from_argv(argv)

    def handle(self, *args: Any, **options: Any) -> None:
        for flag in ("suggest", "review"):
            if options[flag] and not options["json"]:
                raise CommandError(f"--{flag} works only with --json.")
        if options["review"] and (options["each"] or options["suggest"]):
            raise CommandError("--review prints no positions, so it can't go with --each or --suggest.")
        try:
            if options["json"]:
                succeeded = [self._print_json(path, options) for path in options["files"]]
            else:
                succeeded = [self._print_transcript(path, options["each"]) for path in options["files"]]
            self.stdout.flush()
        except BrokenPipeError:
            # The pipe was closed, as by `head`. Python would raise again as it flushes on exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(1)
        if not all(succeeded):
            sys.exit(1)

    def _print_json(self, path: str, options: dict[str, Any]) -> bool:
        try:
            record = _read(path)
            if options["review"]:
                self.stdout.write(json.dumps(_review(record)))
                return True
            states = record.states()
            for state in states if options["each"] else deque(states, maxlen=1):
                self.stdout.write(json.dumps(_line(state, options["suggest"])))
        except (EngineError, Unreadable) as error:
            move = error.index if isinstance(error, BadMove) else None
            self.stdout.write(json.dumps({"error": _why(error), "move": move}))
            return False
        return True

    def _print_transcript(self, path: str, each: bool) -> bool:
        try:
            record = _read(path)
            self.stdout.write(f"== {printable(path)}")
            for line in transcript(record, each):
                self.stdout.write(line)
            self.stdout.write("")
        except (EngineError, Unreadable) as error:
            move = f"move {error.index}: " if isinstance(error, BadMove) else ""
            self.stdout.flush()
            self.stderr.write(printable(f"{path}: {move}{_why(error)}"))
            return False
        return True


def _read(path: str) -> Record:
    try:
        with open(path, "rb") as file:
            return read_record(file.read(LARGEST + 1))
    except FileNotFoundError as error:
        raise Unreadable(f"There is no file called {path}.") from error
    except OSError as error:
        why = "It is a folder" if os.path.isdir(path) else error.strerror
        raise Unreadable(f"Can't read {path}. {why}.") from error


def _why(error: EngineError | Unreadable) -> str:
    return explain(error) if isinstance(error, EngineError) else str(error)


def _review(record: Record) -> dict[str, object]:
    review = coach.review(record)
    return {
        "seats": [{"accuracy": seat["accuracy"], "verdict": seat["verdict"]} for seat in review["seats"]],
        "moves": [_item(item, record.players) for item in review["moves"]],
    }


def _item(item: coach.JudgedMove, names: Sequence[str]) -> dict[str, object]:
    shown = {key: dict(item)[key] for key in ("at", "seat", "best", "chance", "loss", "label")}
    if reason := item["reason"]:
        text = coach.explain(reason, names)
        shown["reason"] = {"text": text, "about": reason["about"], "shown_by": reason["shown_by"]}
    return shown


def _line(state: State, level: str | None) -> dict[str, object]:
    line = position(state)
    if level and not state.over:
        view = view_of(state, state.turn)
        # Seeded from what the seat sees, so a position always gets the same suggestion.
        line["suggestion"] = str(choose(level, view, Random(f"{sorted(view.hand)}{view.discards}")))
    return line
