"""A whole position as `replay --json` prints it, hidden cards included."""

from games.engine.scoring import places
from games.engine.state import State
from games.engine.view import view_of


def position(state: State) -> dict[str, object]:
    view = view_of(state, state.turn)
    return {
        "round": state.round,
        "turn": state.turn,
        "direction": state.direction,
        "top": state.top,
        "suit": state.suit,
        "penalty": state.penalty,
        "drawn": state.drawn,
        "hands": [sorted(hand) for hand in state.hands],
        "stock": len(state.stock),
        "playable": sorted(view.playable),
        "can_draw": view.can_draw,
        "can_pass": view.can_pass,
        "scores": list(state.scores),
        "places": list(places(state.scores)) if state.over else None,
    }
