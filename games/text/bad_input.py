"""What is wrong with a written move, a set of options or a record."""

import json
from collections.abc import Sequence

from games.engine import PRESETS, EngineError
from games.engine.errors import Reason
from games.engine.record import DEEPEST, LARGEST_MB, NEWEST_FORMAT
from games.engine.rules import PLAYERS
from games.text.cards import rank_name
from games.text.words import one_of

LONGEST_QUOTE = 40

# The placeholders are filled from the error's facts.
_SENTENCES = {
    Reason.NOT_A_MOVE: "{value} is not a move. A move is draw, pass or play CARD… [suit S] [call].",
    Reason.NOT_A_SUIT: "{value} is not a suit. The suits are C, D, H and S.",
    Reason.NOT_A_CARD: "{value} is not a card. Cards are written like 10H, AS or JK.",
    Reason.OUT_OF_ORDER: "{value} is out of order. Write play CARD… [suit S] [call].",
    Reason.UNKNOWN_PRESET: f"The preset must be {one_of(map(json.dumps, PRESETS))}, not {{value}}.",
    Reason.UNKNOWN_OPTION: "There is no option called {value}.",
    Reason.BAD_VALUE: "The option {option} must be {allowed}, not {value}.",
    Reason.BAD_LENGTH: "The option end_at must be {allowed} when the match ends by {end_by}, not {value}.",
    Reason.RANK_NOT_IN_DECK: "The {power} card can't be the {rank}: a 32-card deck runs from 7 to Ace.",
    Reason.TWO_POWERS: (
        "The {rank} can't be both the {power} card and the {other} card: a rank has one power at most."
    ),
    Reason.NO_ORDINARY_RANK: "Every rank has a power, so no card could start the pile. Leave one ordinary.",
    Reason.PLAYER_COUNT: f"A match needs {PLAYERS[0]} to {PLAYERS[-1]} players, not {{value}}.",
    Reason.PARTNERS_NEED_FOUR: "Partners needs exactly four players, not {value}.",
    Reason.TOO_LARGE: f"The file is larger than {LARGEST_MB} MB, the limit for a match record.",
    Reason.TOO_DEEP: f"The file nests lists and objects more than {DEEPEST} deep, so it is no match record.",
    Reason.EMPTY: "The file is empty.",
    Reason.NOT_TEXT: "The file is not UTF-8 or UTF-16 text. Save it as UTF-8.",
    Reason.NOT_JSON: "The file is not valid JSON. {error}.",
    Reason.NOT_AN_OBJECT: "A match record is a JSON object, in braces, not {value}.",
    Reason.REPEATED_KEY: "The key {value} is given twice. Keep one.",
    Reason.MISSING_KEY: 'The record has no "{key}". It needs format, rules, players, seed and moves.',
    Reason.NEWER_FORMAT: (
        "The record has format {value}, which is newer than this version can read "
        f"(format {NEWEST_FORMAT}). Update Durban League."
    ),
    Reason.UNKNOWN_FORMAT: f"There is no record format {{value}}. The formats are 1 to {NEWEST_FORMAT}.",
    Reason.BAD_NAME: "A player's name must be text in quotes, not {value}.",
    Reason.BAD_SEED: "The seed must be 64 lower-case hex digits, not {value} (of length {length}).",
}
_WRONG_TYPE = {
    "format": 'The record\'s "format" must be a whole number, not {value}.',
    "rules": 'The record\'s "rules" must be an object with a preset, not {value}.',
    "players": 'The record\'s "players" must be a list of names, not {value}.',
    "seed": 'The record\'s "seed" must be text in quotes, not {value}.',
    "moves": 'The record\'s "moves" must be a list of moves, not {value}.',
}


def explain_bad_input(error: EngineError) -> str:
    facts = dict(error.facts)
    if "value" in facts:
        facts["value"] = _quoted(facts["value"])
    if "allowed" in facts:
        facts["allowed"] = _values(facts["allowed"])
    if "rank" in facts:
        facts["rank"] = rank_name(facts["rank"])
    sentence = _WRONG_TYPE[facts["key"]] if error.reason is Reason.WRONG_TYPE else _SENTENCES[error.reason]
    return sentence.format(**facts)


def _quoted(value: object) -> str:
    """Someone's input, made short and printable enough for a message."""
    text = json.dumps(value) if value is None or isinstance(value, bool) else repr(value)
    return text if len(text) <= LONGEST_QUOTE else f"{text[:LONGEST_QUOTE]}…"


def _values(allowed: Sequence[object]) -> str:
    if isinstance(allowed, range):
        return f"a whole number from {allowed[0]} to {allowed[-1]}"
    return one_of(map(json.dumps, allowed))
