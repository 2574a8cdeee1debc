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
_MARKED = re.compile(r"[(#]?\d|[-–—•·‣⁃]|\*")
_BETWEEN_NAMES = re.compile(r"[,;،、]|\s(?:and|&)\s")
_CONTACT = re.compile(r"\+?\(?\d[\d ()-]{7,20}\d|[^\s,;]{1,64}@[^\s,;]+")
_ROUND_A_NAME = ' "“”«»*_~@-–—•·‣⁃\ufe0f\u20e3\N{ZERO WIDTH JOINER}'


class Piece(NamedTuple):
    text: str
    fault: str = ""  # If set, the text is a whole line, as it was typed.
    heading: bool = False


def read(pasted: str) -> Iterator[Piece]:
    lines = [(typed.strip(), _visible(typed)) for typed in pasted.splitlines() if typed.strip()]
    # "Naidoo, Sam" on every line looks just like two people on every line.
    in_pairs = len(lines) > 2 and all(len(_names(line)) == 2 and "," in line for _, line in lines)
    # In a numbered or bulleted list, a plain line is most likely its title, or a remark.
    marked = sum(bool(_MARKED.match(line)) for _, line in lines) > max(1, len(lines) / 2)
    for typed, line in lines:
        columns = [names for cell in line.split("\t") if (names := _names(cell))]
        names = [name for column in columns for name in column]
        headings = [name.casefold() in HEADINGS for name in names]
        if any(headings) and (all(headings) or (len(columns) > 1 and len(lines) > 1)):
            yield Piece(" ".join(line.split()), heading=True)
        elif any(headings) or ":" in _NUMBERING.sub("", line):
            yield Piece(typed, "This looks like a heading or a message. Leave only the names.")
        elif marked and names and not _MARKED.match(line):
            yield Piece(typed, "It has no number or bullet, as the others do. If it is a name, add it again.")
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
