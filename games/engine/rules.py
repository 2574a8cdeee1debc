"""A table's options. A preset is only a set of their values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from enum import StrEnum
from functools import cached_property
from typing import Any

from games.engine.cards import JOKER, RANK, RANKS, Card, Rank, deck_ranks
from games.engine.errors import BadRules, Reason

PLAYERS = range(2, 13)
MOVE_LIMIT = 1000


class Power(StrEnum):
    WILD = "wild"
    SKIP = "skip"
    REVERSE = "reverse"
    TAKE = "take"
    DUMP = "dump"
    RUN = "run"
    AGAIN = "again"
    BLOCK = "block"
    JOKER = "joker"


RANK_OPTIONS = ("wild", "skip", "reverse", "take", "dump", "run", "again")
LENGTH_OPTIONS = ("end_by", "end_at")
# These shape the match. Any ruleset can be played with any of their values, so they are no house rules.
MATCH_OPTIONS = (*LENGTH_OPTIONS, "partners")
END_AT = {"points": range(10, 501), "rounds": range(1, 21)}

_FLAG = (True, False)
_RANK_OR_NONE = (*RANKS, None)
OPTION_VALUES: dict[str, Sequence[object]] = {
    "deck": (52, 32),
    "packs": (1, 2),
    "jokers": _FLAG,
    "hand_size": range(3, 13),
    "wild": RANKS,
    "wild_on_wild": _FLAG,
    "skip": _RANK_OR_NONE,
    "reverse": _RANK_OR_NONE,
    "take": _RANK_OR_NONE,
    "take_amount": range(1, 6),
    "stacking": ("add", "double"),
    "ace_block": ("any", "suit", "off"),
    "dump": _RANK_OR_NONE,
    "run": _RANK_OR_NONE,
    "same_rank": _FLAG,
    "draw_limit": (1, 2, 3, 4, 5, None),
    "must_play": _FLAG,
    "calls": _FLAG,
    "power_finish": _FLAG,
    "wild_points": range(1, 101),
    "end_by": tuple(END_AT),
    "joker_amount": range(1, 11),
    "joker_stacking": ("off", "joker", "mixed"),
    "wild_block": _FLAG,
    "play_drawn": _FLAG,
    "call_from": range(1, 4),
    "call_penalty": range(1, 6),
    "again": _RANK_OR_NONE,
    "reverse_again": _FLAG,
}


@dataclass(frozen=True)
class Rules:
    """Always valid: building one with a bad value or a clash raises BadRules. The defaults are Durban's."""

    preset: str = "durban"
    deck: int = 52
    packs: int = 1
    jokers: bool = True
    hand_size: int = 8
    wild: Rank = "8"
    wild_on_wild: bool = True
    skip: Rank | None = "J"
    reverse: Rank | None = "7"
    take: Rank | None = "2"
    take_amount: int = 2
    stacking: str = "add"
    ace_block: str = "any"
    dump: Rank | None = None
    run: Rank | None = None
    same_rank: bool = False
    draw_limit: int | None = 1
    must_play: bool = False
    calls: bool = True
    power_finish: bool = True
    wild_points: int = 50
    end_by: str = "rounds"
    end_at: int = 1
    joker_amount: int = 5
    joker_stacking: str = "off"
    wild_block: bool = False
    play_drawn: bool = True
    call_from: int = 3
    call_penalty: int = 2
    again: Rank | None = None
    reverse_again: bool = False
    partners: bool = False

    def __post_init__(self) -> None:
        for option, allowed in (*OPTION_VALUES.items(), ("partners", _FLAG)):
            if not _is_among(value := getattr(self, option), allowed):
                raise BadRules(Reason.BAD_VALUE, option, option=option, allowed=allowed, value=value)
        if not _is_among(self.end_at, allowed := END_AT[self.end_by]):
            raise BadRules(
                Reason.BAD_LENGTH, "end_at", end_by=self.end_by, allowed=allowed, value=self.end_at
            )
        self._check_ranks()

    @classmethod
    def from_options(cls, options: Mapping[str, Any]) -> "Rules":
        """Read a preset plus any options that differ, as a match record holds them."""
        preset = options.get("preset")
        if not isinstance(preset, str) or preset.strip().lower() not in PRESETS:
            raise BadRules(Reason.UNKNOWN_PRESET, "preset", value=preset)
        values = RECORD_DEFAULTS[preset.strip().lower()].options()
        for option, value in options.items():
            if option not in values:
                raise BadRules(Reason.UNKNOWN_OPTION, option, value=option)
            if isinstance(value, str):
                value = value.strip().upper() if option in RANK_OPTIONS else value.strip().lower()
            values[option] = value
        return cls(**values)

    def options(self) -> dict[str, Any]:
        """The preset and every option, as a record or a row stores them."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def changes(self, since: "Rules | None" = None) -> dict[str, Any]:
        """The options that differ from those rules, or from the preset, apart from MATCH_OPTIONS."""
        since = since or PRESETS[self.preset]
        return {
            option: value
            for option, value in self.options().items()
            if option not in MATCH_OPTIONS and value != getattr(since, option)
        }

    @cached_property
    def power(self) -> Mapping[Card, Power | None]:
        """Each card's power at this table; None for an ordinary card (R1)."""
        by_rank = {rank: Power(option) for option, rank in self._power_ranks()}
        return {card: Power.JOKER if card == JOKER else by_rank.get(rank) for card, rank in RANK.items()}

    @cached_property
    def points(self) -> Mapping[Card, int]:
        """What each card costs when left in hand (R21)."""
        return {
            card: self.wild_points
            if card == JOKER or rank == self.wild
            else int({"J": "10", "Q": "10", "K": "10", "A": "1"}.get(rank, rank))
            for card, rank in RANK.items()
        }

    @property
    def several_cards(self) -> bool:
        return bool(self.same_rank or self.dump or self.run)

    @property
    def has_penalties(self) -> bool:
        return bool(self.take or self.jokers)

    def call_due(self, left: int) -> bool:
        """Whether a play from the hand that leaves this many cards must be called (R18, R31)."""
        return self.calls and 1 <= left <= self.call_from

    def _power_ranks(self) -> list[tuple[str, Rank]]:
        ranks = [(option, rank) for option in RANK_OPTIONS if (rank := getattr(self, option))]
        return ranks if self.ace_block == "off" else [*ranks, ("block", "A")]

    def _check_ranks(self) -> None:
        claimed: dict[Rank, str] = {}
        for power, rank in self._power_ranks():
            option = "ace_block" if power == "block" else power
            if rank not in deck_ranks(self.deck):
                raise BadRules(Reason.RANK_NOT_IN_DECK, option, "deck", power=power, rank=rank)
            if first := claimed.get(rank):
                raise BadRules(Reason.TWO_POWERS, first, option, rank=rank, power=first, other=power)
            claimed[rank] = power
        if len(claimed) == len(deck_ranks(self.deck)):
            raise BadRules(Reason.NO_ORDINARY_RANK, "again", "deck")


def _is_among(value: object, allowed: Sequence[object]) -> bool:
    # Types are compared too, since True == 1 and 52.0 == 52.
    return value in allowed and type(value) is type(allowed[allowed.index(value)])


# What an option is when a record or a stored room leaves it out. These never change, or old matches would
# replay differently. To change a preset, replace the option in DURBAN or CLASSIC below.
RECORD_DEFAULTS = {
    "durban": Rules(),
    "classic": Rules(
        preset="classic",
        jokers=False,
        hand_size=5,
        skip=None,
        reverse=None,
        take=None,
        stacking="double",
        ace_block="off",
        draw_limit=5,
        must_play=True,
        calls=False,
        end_by="points",
        end_at=50,
    ),
}

DURBAN = RECORD_DEFAULTS["durban"]
CLASSIC = RECORD_DEFAULTS["classic"]
PRESETS = {rules.preset: rules for rules in (DURBAN, CLASSIC)}
