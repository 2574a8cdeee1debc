"""Looking up the player of each line in the standings."""

from collections.abc import Sequence
from typing import NamedTuple

from accounts.models import Player
from games.league.standings import EventLine, SeasonLine


class NamedLine(NamedTuple):
    player: Player
    line: EventLine | SeasonLine


def named(lines: Sequence[EventLine | SeasonLine]) -> list[NamedLine]:
    players = Player.objects.in_bulk([line.player_id for line in lines])
    return [NamedLine(players[line.player_id], line) for line in lines]


def leaders_and(
    player: Player | None, lines: Sequence[EventLine | SeasonLine], leaders: int
) -> list[NamedLine]:
    """The first few lines, and the player's own if it is further down."""
    own = [line for line in lines[leaders:] if player and line.player_id == player.pk]
    return named([*lines[:leaders], *own])
