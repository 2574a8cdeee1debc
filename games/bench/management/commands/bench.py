import json
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.bench.plan import BenchFailed, Plan, run

LIMITS = {"tables": (1, 5000), "seconds": (0.5, 3600), "pace": (0.01, 1000), "workers": (1, 64)}
SUMMARY = """\
{tables} tables on {store}, {workers} worker(s)
  {moves_per_s} moves a second, and all {moves} are stored
  {p50_ms} ms at the median and {p99_ms} ms at the 99th percentile, until all four seats have a move
  {bytes_per_move_per_seat} bytes a move a seat
  {cpu_ms_per_move} ms of server CPU a move
  {kb_per_socket} KB of server memory a socket"""
WHOLE_SUMMARY = """\
{tables} tables on {store}, {workers} worker(s)
  {matches_per_s} whole matches a second, of {moves_per_match} moves, and all {matches} are counted
  {cpu_ms_per_match} ms of server CPU a match, flat out. For one table by itself:
  {cpu_ms[gather]} ms to gather four first-time visitors and deal
  {cpu_ms[play]} ms for a match's moves, at {cpu_ms[move]} ms each
  {cpu_ms[result]} ms for its last move and the result
  {cpu_ms[rematch]} ms for a rematch"""


class Command(BaseCommand):
    help = "Measure live play on a server of its own, with scratch data."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--tables", type=int, default=Plan.tables, help="of four people (default 50)")
        parser.add_argument("--seconds", type=float, default=Plan.seconds, help="measured (default 10)")
        parser.add_argument(
            "--pace", type=float, metavar="MOVES_A_SECOND", help="at each table (default: flat out)"
        )
        parser.add_argument("--workers", type=int, default=Plan.workers, help="more than 1 needs --redis")
        parser.add_argument(
            "--postgresql", default="", metavar="URL", help="a server on which to make a scratch database"
        )
        parser.add_argument("--redis", default="", metavar="URL", help="one that no live site uses")
        parser.add_argument(
            "--whole-matches",
            action="store_true",
            help="gather, play, see the result and rematch, as browsers do",
        )
        parser.add_argument("--json", action="store_true", help="print the figures as one line of JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        for flag, (least, most) in LIMITS.items():
            if options[flag] is not None and not least <= options[flag] <= most:
                raise CommandError(f"--{flag} must be from {least} to {most}, not {options[flag]}.")
        if options["workers"] > 1 and not options["redis"]:
            raise CommandError("Several workers need Redis to hear of each other's moves: add --redis URL.")
        whole = options["whole_matches"]
        if whole and options["pace"]:
            raise CommandError("--whole-matches plays flat out, so it takes no --pace.")
        plan = Plan(whole_matches=whole, **{flag: options[flag] for flag in LIMITS})
        try:
            figures = run(plan, options["postgresql"], options["redis"])
        except BenchFailed as failure:
            raise CommandError(failure) from failure
        self.stdout.write(
            json.dumps(figures)
            if options["json"]
            else (WHOLE_SUMMARY if whole else SUMMARY).format(**figures)
        )
