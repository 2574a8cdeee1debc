from argparse import ArgumentParser
from dataclasses import replace
from statistics import median_low
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from games.bots import BOTS
from games.bots.arena import Side, contest, interval
from games.engine import STYLES, Rules
from games.engine.rules import END_AT, PLAYERS
from games.engine.sides import PARTNERS_SEATS

MATCHES = range(1, 100_000_001)


class Command(BaseCommand):
    help = "Play bot A against bot B and print their win rates with 95% intervals. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        bots = ", ".join(BOTS)
        parser.add_argument("a", metavar="A", type=str.lower, choices=BOTS, help=f"takes one seat: {bots}")
        parser.add_argument("b", metavar="B", type=str.lower, choices=BOTS, help="takes all the others")
        parser.add_argument("--games", type=int, default=1000, metavar="N", help="matches (default 1000)")
        parser.add_argument(
            "--preset", type=str.lower, choices=STYLES, default="durban", help="the ruleset (default durban)"
        )
        parser.add_argument("--seats", type=int, metavar="N", help="2 to 12 (default 2)")
        parser.add_argument("--partners", action="store_true", help="two of A against two of B")
        parser.add_argument("--points", type=int, metavar="N", help="play to this score, not just one round")
        parser.add_argument("--seed", type=int, default=1, metavar="N", help="picks the deals (default 1)")

    def handle(self, *args: Any, **options: Any) -> None:
        for flag, allowed in (("games", MATCHES), ("seats", PLAYERS), ("points", END_AT["points"])):
            if options[flag] is not None and options[flag] not in allowed:
                raise CommandError(
                    f"--{flag} must be from {allowed[0]} to {allowed[-1]:,}, not {options[flag]}."
                )
        matches, partners, points = options["games"], options["partners"], options["points"]
        seats = options["seats"] or (PARTNERS_SEATS if partners else 2)
        if partners and seats != PARTNERS_SEATS:
            raise CommandError(f"--partners needs {PARTNERS_SEATS} seats, not {seats}.")
        rules = _rules(options["preset"], points, partners)
        one, rest = Side(BOTS[options["a"]]), Side(BOTS[options["b"]])
        results = contest(one, rest, rules, seats, matches, options["seed"])
        played, lengths = 0, []
        try:
            # A log file keeps every refresh of the bar, so refresh it less often there.
            pause = 0.1 if self.stderr.isatty() else 5
            for rounds in tqdm(
                results, total=matches, unit="match", mininterval=pause, disable=not options["verbosity"]
            ):
                played += 1
                lengths += rounds
        except KeyboardInterrupt:
            raise CommandError(f"Stopped after {played:,} of {matches:,} matches.", returncode=130) from None

        length = f"to {points} points" if points else "one round"
        seating = "partners" if partners else f"{seats} seats"
        self.stdout.write(
            f"Matches: {matches:,} ({options['preset']}, {length}, {seating}, seed {options['seed']})"
        )
        taken = 2 if partners else 1
        self._report(options["a"], taken, one, matches)
        self._report(options["b"], seats - taken, rest, matches)
        if seats > 2 and not partners:
            self.stdout.write(f"One seat's fair share is {1 / seats:.1%}.")
        self.stdout.write(f"A round takes a median of {median_low(lengths)} moves.")

    def _report(self, level: str, seats: int, side: Side, matches: int) -> None:
        name = f"{level} x{seats}" if seats > 1 else level
        low, high = interval(side.wins, matches)
        thinking = 1000 * side.seconds / max(1, side.moves)
        self.stdout.write(
            f"{name:<10} wins {side.wins / matches:6.1%}  "
            f"(95% interval {low:.1%} to {high:.1%})  {thinking:.2f} ms a move"
        )


def _rules(preset: str, points: int | None, partners: bool) -> Rules:
    return replace(
        STYLES[preset], end_by="points" if points else "rounds", end_at=points or 1, partners=partners
    )
