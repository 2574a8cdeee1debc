"""What a move is called, apart from who made it."""

from games.engine import Move
from games.text.cards import SUIT_NAMES, card_name


def move_name(move: Move, penalty: int = 0) -> str:
    if move.action == "pass":
        return "Keep it"
    if move.action == "draw":
        return f"Take {penalty}" if penalty else "Draw"
    parts = list(map(card_name, move.cards))
    if move.suit:
        parts.append(f"naming {SUIT_NAMES[move.suit]}")
    if move.call:
        parts.append("with a call")
    return ", ".join(parts)
