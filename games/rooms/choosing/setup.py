"""What a room's owner chooses: the rules, and the table that they are played at."""

import hashlib
from dataclasses import dataclass, replace
from typing import Any

from games.engine import DURBAN, Rules
from games.engine.rules import LENGTH_OPTIONS, PLAYERS
from games.engine.sides import PARTNERS_SEATS
from games.models import Room

TABLE_SETTINGS = ("size", "timer", "public")
# Among friends one is often new to the game, and nobody needs hurrying.
FRIENDS_TIMER = Room.Timer.ONE_MINUTE.value


class BadSetup(ValueError):
    """`settings` names the settings at fault, so a form can put the message beside them."""

    def __init__(self, message: str, *settings: str) -> None:
        super().__init__(message)
        self.settings = settings


@dataclass(frozen=True)
class Setup:
    """Always valid, like Rules: a bad value or a clash raises BadSetup, naming the settings at fault."""

    rules: Rules = DURBAN
    size: int = 4
    timer: int | None = Room.Timer.STANDARD.value
    public: bool = False

    def __post_init__(self) -> None:
        if self.size not in PLAYERS:
            raise BadSetup(f"A table seats {PLAYERS[0]} to {PLAYERS[-1]}.", "size")
        if self.rules.partners and self.size != PARTNERS_SEATS:
            raise BadSetup("Partners is for exactly four. Choose 4 seats, or switch Partners off.", "size")
        if self.timer is None and self.public:
            message = "A public table needs a timer, so that nobody can hold it up. Pick one, or go private."
            raise BadSetup(message, "timer")

    @classmethod
    def of(cls, room: Room) -> "Setup":
        return cls(room.rules, room.size, room.timer, room.public)

    @classmethod
    def from_columns(cls, columns: dict[str, Any]) -> "Setup":
        return cls(Rules.from_options(columns["options"]), *(columns[name] for name in TABLE_SETTINGS))

    def with_changes(self, before: "Setup", after: "Setup") -> "Setup":
        """This, with only what differs between those two changed. A clash raises BadSetup or BadRules."""
        was, wanted = before.values(), after.values()
        changed = {name for name in wanted if wanted[name] != was[name]}
        if changed.intersection(LENGTH_OPTIONS):
            changed.update(LENGTH_OPTIONS)
        values = self.values() | {name: wanted[name] for name in changed}
        table = {name: values.pop(name) for name in TABLE_SETTINGS}
        return Setup(replace(self.rules, **values), **table)

    def columns(self) -> dict[str, Any]:
        """The values of a Room's fields."""
        return {"options": self.rules.options()} | {name: getattr(self, name) for name in TABLE_SETTINGS}

    def values(self) -> dict[str, Any]:
        """Every setting by name, the rules' options included."""
        return self.rules.options() | {name: getattr(self, name) for name in TABLE_SETTINGS}

    @property
    def fingerprint(self) -> str:
        """Sent back with a confirmation, so that nobody agrees to settings they have not seen."""
        return hashlib.sha256(repr(self.values()).encode()).hexdigest()[:12]
