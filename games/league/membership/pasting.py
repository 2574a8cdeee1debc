"""Finding the names in a list that was pasted from a chat, a note or a spreadsheet. Pure."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from accounts.spelling import JOINERS

HEADINGS = frozenset(
    {"name", "names", "full name", "first name", "surname", "player", "players", "member", "members"}
)

_NUMBERING = re.compile(r"(?:^|\s)[(#]?\d{1,4}\s*[.)\]:](?!\d)|^[(#]?\d{1,4}(?:\s*[-–—]|\s)")
_BETWEEN_NAMES = re.compile(r"[,;،、]|\s(?:and|&)\s")
_CONTACT = re.compile(r"\+?\(?\d[\d ()-]{7,}\d|[^\s,;]+@[^\s,;]+")
_ROUND_A_NAME = ' "“”«»*_~@-–—•·‣⁃\ufe0f\u20e3\N{ZERO WIDTH JOINER}'


class Piece(NamedTuple):
    text: str
    fault: str = ""  # If set, the text is a whole line, as it was typed.


def read(pasted: str) -> Iterator[Piece]:
    lines = [(typed.strip(), _visible(typed)) for typed in pasted.splitlines() if typed.strip()]
    # "Naidoo, Sam" on every line looks just like two people on every line.
    in_pairs = len(lines) > 2 and all(len(_names(line)) == 2 and "," in line for _, line in lines)
    for typed, line in lines:
        columns = [names for cell in line.split("\t") if (names := _names(cell))]
        names = [name for column in columns for name in column]
        if any(name.casefold() in HEADINGS for name in names):
            continue
        if ":" in _NUMBERING.sub("", line):
            yield Piece(typed, "This looks like a heading or a message. Leave only the names.")
        elif in_pairs:
            yield Piece(typed, "One name or two? Take out the comma, or give each a line.")
        elif not names and _CONTACT.search(line):
            yield Piece(typed, "There is no name here.")
        elif len(columns) < 2 or len(lines) == 1:
            yield from map(Piece, names)
        elif len(names) == 2 and " " not in names[0]:
            yield Piece(" ".join(names))  # A first name and a surname.
        else:
            yield Piece(typed, "This row has several columns of words. Leave only the name.")


def _visible(line: str) -> str:
    """Without the direction marks and word joiners that chat apps put round names and numbers."""
    return "".join(c for c in line if unicodedata.category(c) != "Cf" or c in JOINERS).strip(" ")


def _names(text: str) -> list[str]:
    parts = _BETWEEN_NAMES.split(_NUMBERING.sub(",", _CONTACT.sub("", text).strip()))
    return [_bare(part) for part in parts if any(map(str.isalpha, part))]


def _bare(name: str) -> str:
    """Without bullets, ticks, emoji and quotes, or the full stop that ends a sentence."""
    symbols = "".join(c for c in name if unicodedata.category(c) in ("So", "Sm", "Sk", "Zs"))
    return re.sub(r"(?<=\w{3})\.$", "", name.strip(_ROUND_A_NAME + symbols))
