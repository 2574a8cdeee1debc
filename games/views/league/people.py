"""Looking up the player of each line in the standings."""

from collections.abc import Sequence
from typing import NamedTuple

from accounts.models import Player
from games.league.standings import Line, SeasonLine


class Row(NamedTuple):
    player: Player
    line: Line | SeasonLine


def named(lines: Sequence[Line | SeasonLine]) -> list[Row]:
    players = Player.objects.in_bulk([line.player_id for line in lines])
    return [Row(players[line.player_id], line) for line in lines]


def leaders_and(player: Player | None, lines: Sequence[Line | SeasonLine], leaders: int) -> list[Row]:
    """The first few lines, and the player's own if it is further down."""
    own = [line for line in lines[leaders:] if player and line.player_id == player.pk]
    return named([*lines[:leaders], *own])
