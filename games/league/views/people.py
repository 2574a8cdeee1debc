"""The lines of a table that a page shows, with their players."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Q, QuerySet

from accounts.models import Player
from games.league.models import Season, SeasonLine
from games.league.points import standings
from games.league.points.standings import EventLine


class NamedLine(NamedTuple):
    player: Player
    line: EventLine


def named(lines: Sequence[EventLine]) -> list[NamedLine]:
    players = Player.objects.in_bulk([line.player_id for line in lines])
    return [NamedLine(players[line.player_id], line) for line in lines]


def season_leaders_and(player: Player | None, season: Season, leaders: int) -> QuerySet[SeasonLine]:
    shown = Q(position__lt=leaders) | Q(player=player) if player else Q(position__lt=leaders)
    return standings.of_season(season).filter(shown).select_related("player")
