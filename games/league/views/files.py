"""Downloads. Each follows its club's privacy."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse

from accounts.limits import client_address
from common.address import trusted_origin
from games.league.notices import calendars
from games.league.points import files
from games.league.views.access import find_event, find_season, page
from games.standings import spreadsheet
from games.web.downloads import DOWNLOADS, attachment


@page
def games_csv(request: HttpRequest, pk: int) -> HttpResponse:
    event = find_event(request, pk)
    return _csv(request, f"{event.name} {event.day} games", files.GAME_COLUMNS, files.game_rows(event))


@page
def standings_csv(request: HttpRequest, pk: int) -> HttpResponse:
    event = find_event(request, pk)
    return _csv(
        request, f"{event.name} {event.day} standings", files.STANDING_COLUMNS, files.standing_rows(event)
    )


@page
def season_csv(request: HttpRequest, pk: int) -> HttpResponse:
    season = find_season(request, pk)
    return _csv(request, f"{season.name} standings", files.SEASON_COLUMNS, files.season_rows(season))


@page
def calendar(request: HttpRequest, pk: int) -> HttpResponse:
    event = find_event(request, pk)
    response = attachment("text/calendar", f"{event.name}.ics")
    response.write(calendars.of_event(event, trusted_origin(request)))
    return response


def _csv(request: HttpRequest, name: str, columns: Sequence[str], rows: files.CsvRows) -> HttpResponse:
    DOWNLOADS.spend(client_address(request))
    response = attachment("text/csv", f"{name}.csv")
    spreadsheet.write(response, columns, (dict(zip(columns, row, strict=True)) for row in rows))
    return response
