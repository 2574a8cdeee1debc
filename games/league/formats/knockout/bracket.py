"""A whole knockout, for its page to draw: the games so far, and those to come if everyone does."""

from dataclasses import dataclass
from typing import NamedTuple

from games.league.formats.knockout import entry, games, rules
from games.league.formats.knockout.games import Game, Line, State
from games.league.models import Event


class Coming(NamedTuple):
    number: int
    name: str
    sizes: list[int]


@dataclass
class Bracket:
    games: list[Game]
    to_come: list[Coming]
    # The next game's tables, once it is known who is due to play it.
    draw: list[list[Line]]

    @property
    def champion(self) -> Line | None:
        return self.games[-1].champion if self.games else None


def read(event: Event) -> Bracket:
    so_far = games.read(event, range(1, event.seated + 1), to_draw=True)
    if event.over or event.end_reason or (so_far and so_far[-1].final):
        return Bracket(so_far, [], [])
    if so_far:
        heats = so_far[-1].tables
        players = sum(min(heat.going, len(heat.ahead)) for heat in heats)
        decided = all(heat.state in (State.DONE, State.WALKOVER) for heat in heats)
        due = [line.entrant for line in so_far[-1].ahead] if decided else []
    else:
        due = entry.seeds(event)
        players = len(due)
    to_come = [
        Coming(number, rules.game_name(number, sum(sizes), event.seats), sizes)
        for number, sizes in enumerate(rules.games_ahead(players, event.seats), event.seated + 1)
    ]
    return Bracket(so_far, to_come, rules.snake([Line(one) for one in due], event.seats) if due else [])
