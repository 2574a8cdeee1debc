from datetime import date
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.league.imports import storing
from games.league.imports.names import Names
from games.league.imports.reading import files, nights
from games.league.imports.reading.sheets import MOST_BYTES, Sheet
from games.league.membership import listing
from games.league.models import Club
from games.refusals import Refused


class Command(BaseCommand):
    help = "Bring in a night's results from a CSV or .xlsx file. It replaces any brought in for that date."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("club", metavar="CLUB", help="the slug in the club's address")
        parser.add_argument(
            "file", metavar="FILE", type=Path, help="with game, table, player, score or place"
        )
        parser.add_argument("--date", required=True, metavar="YYYY-MM-DD", help="when it was played")
        parser.add_argument("--sheet", metavar="NAME", help="which one, if a workbook has several nights")

    def handle(self, *args: Any, **options: Any) -> None:
        club = Club.objects.filter(slug=options["club"].strip().lower()).first()
        if club is None:
            raise CommandError(
                f"No club has the slug “{options['club']}”. It is in the address: /clubs/SLUG/."
            )
        day = _day(options["date"])
        try:
            sheet = _choose(files.read_file(_bytes(options["file"])), options["sheet"])
            night = nights.read(sheet, listing.members_by_name(club))
            names, replaces = Names(club, night, None), storing.of_day(club, day)
            record = storing.store_night(club, None, night, names, day)
        except Refused as error:
            raise CommandError(str(error)) from error
        for line in (*night.notes, *(f"Listed as new: {name.text}" for name in names.new())):
            self.stdout.write(line)
        counts = f"games: {night.games}, tables: {len(night.tables)}, players: {len(names.read)}"
        self.stdout.write(f"{'Replaced' if replaces else 'Stored'} the night of {day} ({counts}).")
        assert record.event
        self.stdout.write(record.event.get_absolute_url())


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError as error:
        raise CommandError(f"“{text}” is not a date. Write it as YYYY-MM-DD.") from error


def _bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise CommandError(f"{path} cannot be read: {error.strerror}.") from error


def _choose(sheets: list[Sheet], name: str | None) -> Sheet:
    if name is None:
        fitting = [sheet for sheet in sheets if nights.header_of(sheet)] or sheets[:1]
    else:
        fitting = [sheet for sheet in sheets if sheet.name.casefold() == name.casefold()]
    if len(fitting) != 1:
        names = ", ".join(f"“{sheet.name}”" for sheet in fitting or sheets)
        raise CommandError(f"Choose one of its sheets with --sheet: {names}.")
    return fitting[0]
