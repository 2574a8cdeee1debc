"""Going through a match, a move at a time."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from games.engine.errors import BadMove, IllegalMove, MalformedMove
from games.engine.events import Event
from games.engine.moves import Move, parse_move
from games.engine.state import State
from games.engine.turn import apply


class Step(NamedTuple):
    """One move. After a round's last move, `after` is the next deal."""

    at: int  # its index in the match's moves, from 0
    seat: int
    before: State
    move: Move
    after: State
    happened: tuple[Event, ...]


def replay(state: State, moves: Iterable[object]) -> Iterator[Step]:
    """Make the written moves in turn, from the first deal. Raises BadMove on reaching one."""
    for at, text in enumerate(moves):
        try:
            move = parse_move(text)
            after, happened = apply(state, move)
        except (IllegalMove, MalformedMove) as error:
            raise BadMove(error, at) from error
        assert state.turn is not None
        yield Step(at, state.turn, state, move, after, happened)
        state = after
