"""Bots are named after things around Durban, so that nobody takes one for a person."""

from collections.abc import Collection

from games.bots.rungs import RUNGS

# Twelve a level, one for every seat of the largest table.
_NAMES = {
    "easy": "Samoosa Koeksister Vetkoek Mielie Rusk Litchi Roti Chutney Pawpaw Biltong Naartjie Breyani",
    "normal": "Hadeda Vervet Gecko Duiker Mynah Loerie Sardine Dassie Weaver Pelican Nyala Mongoose",
    "hard": "Mamba Leopard Orca Bergwind Cyclone Marlin Barracuda Caracal Riptide Boomslang Agulhas Ratel",
}
# A rung has one name of its own. Where that is taken, it borrows the normal bot's.
_NAMES |= {rung.level: f"{rung.name} {_NAMES['normal']}" for rung in RUNGS}
BOT_NAMES = frozenset(name for names in _NAMES.values() for name in names.split())


def bot_name(level: str, taken: Collection[str]) -> str:
    """The level's first name that nobody at the table has, in any letter case."""
    used = {name.casefold() for name in taken}
    for name in _NAMES[level].split():
        if name.casefold() not in used:
            return name
    raise LookupError(level)
