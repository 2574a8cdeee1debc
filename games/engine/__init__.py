"""The rules of the game: pure, immutable, standard library only. R1 to R34 refer to docs/rules.md."""

from games.engine.deal import start
from games.engine.errors import BadMove, BadRecord, BadRules, EngineError, IllegalMove, MalformedMove
from games.engine.moves import DRAW, PASS, Move, parse_move, play
from games.engine.rules import CLASSIC, DURBAN, PRESETS, Power, Rules
from games.engine.scoring import official_places, places
from games.engine.shuffle import seed_hash
from games.engine.state import State
from games.engine.styles import MAU_MAU, MZANSI, STYLES
from games.engine.turn import apply
from games.engine.view import View, view_of

__all__ = [
    "CLASSIC",
    "DRAW",
    "DURBAN",
    "MAU_MAU",
    "MZANSI",
    "PASS",
    "PRESETS",
    "STYLES",
    "BadMove",
    "BadRecord",
    "BadRules",
    "EngineError",
    "IllegalMove",
    "MalformedMove",
    "Move",
    "Power",
    "Rules",
    "State",
    "View",
    "apply",
    "official_places",
    "parse_move",
    "places",
    "play",
    "seed_hash",
    "start",
    "view_of",
]
