"""What a player or a guest may be called."""

import re
import unicodedata
from collections.abc import Iterable

from django.core.exceptions import ValidationError

from accounts.models import NAME_LENGTH, Player, name_key, tidy

PUNCTUATION = " .'_-"
MOST_ACCENTS = 3
RESERVED_WORDS = frozenset({"bot", "guest", "deleted"})

# Cyrillic and Greek letters, small capitals and digits that pass for Latin letters.
_LOOKALIKES = str.maketrans(
    "авеһіјкмнорсѕтухԁԍαβεηικμνορτυχʙᴏᴛɡɢᴜᴇꜱ0l1ı",
    "abehijkmhopcstyxdgabehikmnoptuxbotgguesoiii",
)
_INVISIBLE = re.compile("FILLER|VARIATION SELECTOR|JOINER|INHERENT")

_reserved_names: set[str] = set()


def reserve(names: Iterable[str]) -> None:
    """Keep these names, and whatever looks like them, from people. Apps call it as they start."""
    _reserved_names.update(map(_skeleton, names))


def clean_nickname(text: str) -> str:
    """The name as it is stored, or a ValidationError that says what is wrong with it."""
    name = tidy(text)
    if not name:
        raise ValidationError("Type a name.")
    if len(name) > NAME_LENGTH:
        raise ValidationError(f"A name has at most {NAME_LENGTH} characters. This one has {len(name)}.")
    if not all(map(_allowed, name)):
        raise ValidationError("A name can have letters, digits, spaces and . ' _ - but nothing else.")
    if not name[0].isalnum():
        raise ValidationError("A name starts with a letter or a digit.")
    if "M" * (MOST_ACCENTS + 1) in "".join(unicodedata.category(character)[0] for character in name):
        raise ValidationError("That is too many accents on one letter.")
    if _poses(name):
        raise ValidationError("That name could be taken for a bot's, a guest's or the site's. Try another.")
    return name


def clean_username(text: str, player: Player | None = None) -> str:
    """As clean_nickname, and no account but this player's may have the name."""
    name = clean_nickname(text)
    holder = Player.objects.filter(name_key=name_key(name)).first()
    if holder and holder != player:
        raise ValidationError("That name is taken. Try another.")
    return name


def _allowed(character: str) -> bool:
    if unicodedata.category(character) in ("Lu", "Ll", "Lt", "Lo", "Lm", "Mn", "Mc", "Nd"):
        return not _INVISIBLE.search(unicodedata.name(character, ""))
    return character in PUNCTUATION


def _poses(name: str) -> bool:
    # "Guest12" and "EasyBot" hold a reserved word; "Botha" and "Abbot" do not.
    words = {name, *re.split(r"[ .'_-]", name), *re.split(r"[ .'_\d-]|(?<=[a-z])(?=[A-Z])", name)}
    return _skeleton(name) in _reserved_names or not set(map(_skeleton, words)).isdisjoint(
        map(_skeleton, RESERVED_WORDS)
    )


def _skeleton(name: str) -> str:
    """What is left of a name to a hasty eye: no case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", name.casefold()).translate(_LOOKALIKES)
    return "".join(filter(str.isalnum, letters))
