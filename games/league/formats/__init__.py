"""How an event is played. The rest of the league asks `event.played_as`, and never which format that is."""

from games.league.formats.base import Format
from games.league.formats.knockout.format import Knockout
from games.league.formats.night import LeagueNight
from games.league.formats.partners.night import PartnersNight

__all__ = ["FORMATS", "Format"]

FORMATS: dict[str, type[Format]] = {one.key: one for one in (LeagueNight, Knockout, PartnersNight)}
