"""Every setting of a room in plain words, for its form, its waiting room and the admin."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from games.engine import Rules
from games.engine.rules import LENGTH_OPTIONS, RANK_OPTIONS
from games.engine.styles import house_rules, style_of
from games.text.cards import rank_name
from games.text.words import counted, number_word

STYLE_NAMES = {"durban": "Durban", "classic": "Classic", "mzansi": "Mzansi", "mau-mau": "Mau-Mau"}
STYLE_LINES = {
    "durban": "2s and Jokers attack, Aces block, Jack skips, 7 reverses. Call 3, 2, 1.",
    "classic": "Only 8s are special. If you can’t play, draw up to five cards.",
    "mzansi": "8s block, Jokers stack, 7 skips, Jack reverses. No calls. A draw ends your turn.",
    "mau-mau": "Jacks are wild, 7s attack and 8s skip, with 32 cards. Call your last card.",
}

# A label, and a line of help where the label is not enough.
SETTINGS = {
    "preset": ("Game", ""),
    "partners": ("Partners", "Two against two."),
    "size": ("Seats", ""),
    "end_by": ("Length", ""),
    "end_at": ("Length", ""),
    "timer": ("Turn timer", ""),
    "public": ("Who can join", ""),
    "skip": ("Skip card", "Skips the next player."),
    "reverse": ("Reverse card", "Changes direction."),
    "ace_block": ("Ace that blocks", "Cancels a penalty."),
    "wild_on_wild": ("Wild on wild", "Also known as 8 on 8."),
    "deck": ("Deck", "32 cards run from 7 to Ace."),
    "packs": ("Packs", "More are added if the deal needs them."),
    "hand_size": ("Cards dealt", ""),
    "jokers": ("Jokers", "Two a pack. They make the next player draw."),
    "joker_amount": ("Cards for a Joker", "What the next player takes."),
    "joker_stacking": ("Jokers stack", "On a Joker only, or both ways with take cards."),
    "wild": ("Wild card", "Names the next suit."),
    "wild_block": ("Wild card blocks", "It cancels a penalty."),
    "take": ("Take card", "Makes the next player draw."),
    "take_amount": ("Cards to take", "For one take card."),
    "stacking": ("Stacked take cards", "Add goes 2, 4, 6. Double goes 2, 4, 8."),
    "again": ("Play-again card", "Its player takes another turn."),
    "reverse_again": ("Reverse plays again", "With two players, it gives another turn."),
    "dump": ("Dump card", "Leads any number of cards of its suit."),
    "run": ("Run card", "Leads a sequence of its suit."),
    "same_rank": ("Same rank together", "Play several cards of one rank at once."),
    "draw_limit": ("Most cards drawn", "A draw stops at the first card that fits."),
    "play_drawn": ("Play a drawn card", "Otherwise a draw always ends your turn."),
    "must_play": ("Must play if able", "No drawing while you hold a card that fits."),
    "calls": ("Calls", "Say so when you are nearly out, or draw."),
    "call_from": ("Call at", "The cards left in your hand."),
    "call_penalty": ("Cards for a missed call", ""),
    "power_finish": ("Go out on a power card", "Otherwise your last card must be ordinary."),
    "wild_points": ("Wild card points", "What a wild or a Joker costs if left in hand."),
}
_VALUES: dict[str, dict[Any, str]] = {
    "preset": STYLE_NAMES,
    "public": {False: "Private", True: "Public"},
    "deck": {52: "52 cards", 32: "32 cards"},
    "stacking": {"add": "Add", "double": "Double"},
    "ace_block": {"any": "Any Ace", "suit": "Same suit", "off": "None"},
    "joker_stacking": {"off": "No", "joker": "On Jokers", "mixed": "Both ways"},
    "call_from": {1: "Last card", 2: "2 and 1", 3: "3, 2 and 1"},
    "draw_limit": {None: "No limit"},
    "end_by": {"rounds": "Rounds", "points": "Points"},
}


class Stated(NamedTuple):
    label: str
    value: str


def say(setting: str, value: Any) -> str:
    """One value of a setting."""
    if value in _VALUES.get(setting, ()):
        return _VALUES[setting][value]
    if setting == "timer":
        return {None: "Off", 86400: "1 day", 259200: "3 days"}.get(value, f"{value} s")
    if setting in RANK_OPTIONS:
        return rank_name(value) if value else "None"
    if isinstance(value, bool):
        return "Yes" if value else "No"
    return str(value)


def length(rules: Rules) -> str:
    return f"To {rules.end_at} points" if rules.end_by == "points" else counted(rules.end_at, "round")


def title(rules: Rules) -> str:
    """What to call a table's rules in a list."""
    name = STYLE_NAMES[style_of(rules)] + (" partners" if rules.partners else "")
    return f"Custom {name}" if house_rules(rules) else name


def solo_match(
    name: str, other_length: Rules | None, bots: int, level: str, *, partners: bool = False
) -> str:
    """A match against bots in one line, which leaves out the settings that are at their defaults."""
    bot = "bot" if level == "normal" else f"{level} bot"
    company = f"You and one {bot}." if bots == 1 else f"You and {number_word(bots)} {bot}s."
    if partners:
        company = f"Partners: you and one {bot} against two more."
    if other_length:
        return f"{name}, {length(other_length).lower()}. {company}"
    return company if name == STYLE_NAMES["durban"] else f"{name}. {company}"


def differences(rules: Rules) -> list[Stated]:
    """The options that differ from the named ruleset in the title."""
    return [Stated(SETTINGS[name][0], say(name, value)) for name, value in house_rules(rules).items()]


def state(rules: Rules, values: Mapping[str, Any], settings: Iterable[str]) -> list[Stated]:
    """The values of these settings. The two that make up the length are stated as one."""
    values = {**values, "preset": style_of(rules)}
    stated = (
        Stated(SETTINGS[name][0], length(rules) if name in LENGTH_OPTIONS else say(name, values[name]))
        for name in settings
    )
    return list(dict.fromkeys(stated))
