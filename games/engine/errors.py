"""The engine's errors: a named reason, and the facts behind it. games.text puts them into words."""

from enum import Enum, auto
from typing import Any


class Reason(Enum):
    # IllegalMove. The facts are the `view` of the seat on turn and its `move`.
    MATCH_OVER = auto()
    ALREADY_DREW = auto()
    MUST_PLAY = auto()
    NOTHING_TO_DRAW = auto()
    MUST_PLAY_DRAWN = auto()
    NOTHING_TO_KEEP = auto()
    NOT_HELD = auto()
    ONLY_THE_DRAWN_CARD = auto()
    NO_ANSWER = auto()
    WILD_ON_WILD = auto()
    NO_MATCH = auto()
    ONE_AT_A_TIME = auto()
    JOKER_ALONE = auto()
    NOT_TOGETHER = auto()
    OTHER_SUIT = auto()
    BROKEN_RUN = auto()
    POWER_FINISH = auto()
    SUIT_NOT_ALLOWED = auto()
    SUIT_NEEDED = auto()
    # MalformedMove
    NOT_A_MOVE = auto()
    NOT_A_SUIT = auto()
    NOT_A_CARD = auto()
    NO_CARDS = auto()
    OUT_OF_ORDER = auto()
    # BadRules
    UNKNOWN_PRESET = auto()
    UNKNOWN_OPTION = auto()
    BAD_VALUE = auto()
    BAD_LENGTH = auto()
    RANK_NOT_IN_DECK = auto()
    TWO_POWERS = auto()
    NO_ORDINARY_RANK = auto()
    PLAYER_COUNT = auto()
    PARTNERS_NEED_FOUR = auto()
    # BadRecord
    TOO_LARGE = auto()
    TOO_DEEP = auto()
    EMPTY = auto()
    NOT_TEXT = auto()
    NOT_JSON = auto()
    NOT_AN_OBJECT = auto()
    REPEATED_KEY = auto()
    MISSING_KEY = auto()
    WRONG_TYPE = auto()
    NEWER_FORMAT = auto()
    UNKNOWN_FORMAT = auto()
    BAD_NAME = auto()
    BAD_SEED = auto()


class EngineError(ValueError):
    """Its text is only the reason's name, since the facts may hold a hand and must stay out of logs."""

    def __init__(self, reason: Reason, **facts: Any) -> None:
        super().__init__(reason.name)
        self.reason = reason
        self.facts = facts


class BadRules(EngineError):
    """`options` names the options at fault, so a form can put the message beside them."""

    def __init__(self, reason: Reason, *options: str, **facts: Any) -> None:
        super().__init__(reason, **facts)
        self.options = options


class BadRecord(EngineError):
    pass


class MalformedMove(EngineError):
    """The text is not a move in any position."""


class IllegalMove(EngineError):
    """The move is well formed, but the rules forbid it now."""


class BadMove(EngineError):
    """A malformed or illegal move met in a replay. `index` counts from 0."""

    def __init__(self, cause: EngineError, index: int) -> None:
        super().__init__(cause.reason, **cause.facts)
        self.index = index
