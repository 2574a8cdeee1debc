"""Every setting of a room in plain words, for its form, its waiting room and the admin."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from games.engine import PRESETS, Rules
from games.engine.cards import rank_name
from games.engine.rules import RANK_OPTIONS
from games.rooms.setup import STYLES, Setup

STYLE_NAMES = {"durban": "Durban", "house": "House style", "classic": "Classic"}

# A label, and a line of help where the label is not enough.
SETTINGS = {
    "preset": ("Game", ""),
    "size": ("Seats", ""),
    "end_by": ("Length", ""),
    "end_at": ("Length", ""),
    "timer": ("Turn timer", ""),
    "public": ("Who can join", ""),
    "skip": ("Skip card", "The next player misses a turn."),
    "reverse": ("Reverse card", "Play turns the other way."),
    "ace_block": ("Ace that blocks", "Cancels a penalty."),
    "wild_on_wild": ("8 on 8", "A wild card may be played on another."),
    "deck": ("Deck", ""),
    "packs": ("Packs", "More are added if the deal needs them."),
    "jokers": ("Jokers", "Two a pack. The next player takes 5."),
    "hand_size": ("Cards dealt", ""),
    "wild": ("Wild card", "Names the next suit."),
    "take": ("Take card", "Makes the next player draw."),
    "take_amount": ("Cards to take", "For one take card."),
    "stacking": ("Stacked take cards", "Add goes 2, 4, 6. Double goes 2, 4, 8."),
    "dump": ("Dump card", "Leads any number of cards of its suit."),
    "run": ("Run card", "Leads a sequence of its suit."),
    "same_rank": ("Same rank together", "Play several cards of one rank at once."),
    "draw_limit": ("Most cards drawn", "In one turn, looking for a card to play."),
    "must_play": ("Must play if able", "No drawing while you hold a card that fits."),
    "calls": ("Call 3, 2, 1", "Forget to call and you draw two."),
    "joker_amount": ("Cards for a Joker", "What the next player takes."),
    "joker_stacking": ("Stacking Jokers", "What may be added to a penalty."),
    "wild_block": ("Wild card blocks", "It cancels a penalty."),
    "play_drawn": ("Play a drawn card", "Otherwise a draw ends your turn."),
    "call_from": ("Call from", "The largest hand that must be called."),
    "call_penalty": ("Cards for a missed call", ""),
    "again": ("Play-again card", "Its player takes another turn."),
    "reverse_again": ("Reverse plays again", "With two players."),
    "power_finish": ("Go out on a power card", "Otherwise your last card must be ordinary."),
    "wild_points": ("Wild card points", "What a wild or a Joker costs if left in hand."),
}
_VALUES: dict[str, dict[Any, str]] = {
    "preset": STYLE_NAMES,
    "public": {False: "Private", True: "Public"},
    "deck": {52: "52 cards", 32: "32 (7 to Ace)"},
    "stacking": {"add": "Add", "double": "Double"},
    "ace_block": {"any": "Any Ace", "suit": "Same suit", "off": "None"},
    "end_by": {"rounds": "Rounds", "points": "Points"},
}


class Stated(NamedTuple):
    label: str
    value: str


def say(setting: str, value: Any) -> str:
    """One value of a setting."""
    if setting in _VALUES:
        return _VALUES[setting][value]
    if setting == "timer":
        return f"{value} s" if value else "Off"
    if setting == "draw_limit" and value is None:
        return "No limit"
    if setting in RANK_OPTIONS:
        return rank_name(value) if value else "None"
    if isinstance(value, bool):
        return "Yes" if value else "No"
    return str(value)


def length(rules: Rules) -> str:
    if rules.end_by == "points":
        return f"To {rules.end_at} points"
    return "1 round" if rules.end_at == 1 else f"{rules.end_at} rounds"


def style_of(rules: Rules) -> str:
    """The one-tap style that these rules are, or else their preset."""
    same = (name for name, style in STYLES.items() if style.changes() == rules.changes() != {})
    return next(same, rules.preset) if rules.preset == "durban" else rules.preset


def title(rules: Rules) -> str:
    """What to call a table's rules in a list."""
    style = style_of(rules)
    return f"Custom {STYLE_NAMES[style]}" if style in PRESETS and rules.changes() else STYLE_NAMES[style]


def differences(rules: Rules) -> list[Stated]:
    """The options that are not the preset's."""
    return [Stated(SETTINGS[name][0], say(name, value)) for name, value in rules.changes().items()]


def state(setup: Setup, settings: Iterable[str]) -> list[Stated]:
    """The present values of these settings. The two that make up the length are stated as one."""
    values = setup.values()
    stated = (
        Stated(SETTINGS[name][0], length(setup.rules) if name.startswith("end_") else say(name, values[name]))
        for name in settings
    )
    return list(dict.fromkeys(stated))
