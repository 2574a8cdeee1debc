"""One person's way through a bracket, and the table that they might watch. It makes no queries."""

from typing import NamedTuple

from games.league.formats.knockout.bracket import Bracket
from games.league.formats.knockout.games import Game, Heat, Line, State


class Step(NamedTuple):
    game: Game
    line: Line
    # None if they had no seat.
    heat: Heat | None = None

    @property
    def lost_on_seed(self) -> bool:
        others = self.heat.lines if self.heat else []
        return any(other.on_seed and other.place == self.line.place for other in others)


class Progress(NamedTuple):
    steps: list[Step]
    # The name of the game after their last, if there is one.
    next_game: str
    to_watch: Heat | None

    @property
    def last(self) -> Step | None:
        return self.steps[-1] if self.steps else None

    @property
    def out(self) -> bool:
        return self.last is not None and not self.last.line.still_in


def of(bracket: Bracket, player_id: int | None) -> Progress:
    steps = [step for game in bracket.games for step in _steps(game) if step.line.player.pk == player_id]
    names = {game.number: game.name for game in bracket.games}
    names |= {coming.number: coming.name for coming in bracket.to_come}
    next_game = names.get(steps[-1].game.number + 1, "") if steps else ""
    return Progress(steps, next_game, _to_watch(bracket, steps))


def _steps(game: Game) -> list[Step]:
    seated = [Step(game, line, heat) for heat in game.tables for line in heat.lines]
    return seated + [Step(game, line) for line in (*game.absent, *game.unopposed)]


def _to_watch(bracket: Bracket, steps: list[Step]) -> Heat | None:
    """A match in play, with someone whom they have played if there is one."""
    met = {line.player.pk for step in steps if step.heat for line in step.heat.lines}
    heats = bracket.games[-1].tables if bracket.games else []
    in_play = [heat for heat in heats if heat.state == State.PLAYING and heat.table.match_id]
    return min(in_play, key=lambda heat: met.isdisjoint(line.player.pk for line in heat.lines), default=None)
