"""When two ways of typing a name are the same name."""

import re
import unicodedata
from itertools import accumulate

# Normalising takes time that grows with the square of the length, so longer text is left as it is.
LONGEST_TYPED = 300
# Persian and the Indic scripts spell with these, and they change only the shapes of the letters beside them.
JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"
LONGEST_PHRASE = 20

# From Devanagari to Myanmar, vowels are marks, and as much part of a word as its letters.
_NOT_IN_A_WORD = re.compile(r"[^\w\u0900-\u109f]|_")
# Curly apostrophes and dashes, and the invisible marks that come along when right-to-left text is pasted.
_AS_TYPED = str.maketrans("’‘‐‑–", "''---", "\u200e\u200f\u061c\ufeff")
# Persian and Arabic keyboards type different code points for letters that look the same.
_SAME_LETTER = str.maketrans(
    "\N{ARABIC LETTER FARSI YEH}\N{ARABIC LETTER KEHEH}\N{MODIFIER LETTER APOSTROPHE}",
    "\N{ARABIC LETTER YEH}\N{ARABIC LETTER KAF}'",
    JOINERS + "\N{ARABIC TATWEEL}",
)
# Cyrillic and Greek letters, small capitals and digits that look like Latin letters.
_LOOKALIKES = str.maketrans(
    "авеһіјкмнорсѕтухԁԍαβεηικμνορτυχʙᴏᴛɡɢᴜᴇꜱ0l1ı",
    "abehijkmhopcstyxdgabehikmnoptuxbotgguesoiii",
)


def tidy(text: str) -> str:
    """One spelling of what keyboards type in several ways: accents, spaces, apostrophes and dashes."""
    if len(text) > LONGEST_TYPED:
        return text[: LONGEST_TYPED + 1]
    return " ".join(unicodedata.normalize("NFKC", text.translate(_AS_TYPED)).translate(_AS_TYPED).split())


def bare_address(text: str) -> str:
    """An e-mail address without the spaces that phones add, or the invisible marks that pasting brings."""
    return "".join(character for character in tidy(text) if character.isprintable() and character != " ")


def ascii_digits(text: str) -> str:
    return "".join(str(unicodedata.decimal(character, character)) for character in text)


def name_key(name: str) -> str:
    """Names with the same key are one name. It is stored because SQLite folds only ASCII case."""
    # Turkish has a dotted and a dotless I in both cases. All four count as one letter.
    folded = tidy(name).upper().casefold().replace("i\N{COMBINING DOT ABOVE}", "i")
    return ascii_digits(unicodedata.normalize("NFKC", folded)).translate(_SAME_LETTER)


def skeleton(name: str) -> str:
    """The name without case, accents or punctuation, and with lookalike letters made the same."""
    letters = unicodedata.normalize("NFKD", ascii_digits(tidy(name)).casefold())
    return _NOT_IN_A_WORD.sub("", letters.translate(_SAME_LETTER).translate(_LOOKALIKES))


def phrases(name: str) -> set[str]:
    """The skeletons of every run of a name's words. "Guest12" and "EasyBot" are two words, "Botha" is one."""
    found: set[str] = set()
    spaced = _NOT_IN_A_WORD.sub(" ", name.translate(_SAME_LETTER))
    for text in (spaced, re.sub(r"\d+|(?<=[a-z])(?=[A-Z])", " ", spaced)):
        words = list(map(skeleton, text.split()))
        for first in range(len(words)):
            found.update(accumulate(words[first : first + LONGEST_PHRASE]))
    return found - {""}
