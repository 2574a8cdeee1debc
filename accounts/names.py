"""What a player or a guest may be called. Every path that names someone comes through here."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from itertools import count

from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet

from accounts.models import FULL_NAME_LENGTH, NAME_LENGTH, Player
from accounts.signals import guest_renamed
from accounts.spelling import JOINERS, LONGEST_TYPED, name_key, phrases, skeleton, tidy

# The second string has the marks that Catalan, Japanese, Tibetan and Hebrew names are spelt with.
PUNCTUATION = " .'_-" + "·・་׳״"
MOST_ACCENTS = 3
RESERVED_WORDS = frozenset({"bot", "guest", "deleted"})

_INVISIBLE = re.compile("FILLER|VARIATION SELECTOR|JOINER|INHERENT")
# A joiner means something only after a letter of the scripts from Arabic to Sinhala, or of Myanmar or Khmer.
_SPELLING_JOINER = re.compile(f"(?<=[\u0600-\u0dff\u1000-\u109f\u1780-\u17ff])[{JOINERS}]")

Neighbours = Callable[[Player], QuerySet[Player]]

_reserved_names: set[str] = set()
_screens: list[Callable[[str], None]] = []
_scopes: dict[str, Neighbours] = {}


# Other apps call `reserve`, `add_screen` and `must_differ` as they load.


def reserve(names: Iterable[str]) -> None:
    """Stop people from choosing these names, or their lookalikes."""
    _reserved_names.update(map(skeleton, names))


def add_screen(check: Callable[[str], None]) -> None:
    """`check(name)` raises a ValidationError for a name that only staff may choose."""
    _screens.append(check)


def must_differ(where: str, others: Neighbours) -> None:
    """A player's name must differ from those of `others(player)`. `where` reads like "at your table"."""
    _scopes[where] = others


def screen(name: str, by: Player | None = None) -> None:
    """For any name that the public will read: a player's, a club's or an event's."""
    if not (by and by.is_staff):
        for check in _screens:
            check(tidy(name))


def clean_nickname(text: str, player: Player | None = None, *, by: Player | None = None) -> str:
    """The name as it is stored, or a ValidationError that says what is wrong with it.

    It is for `player`, and `by` is whoever chooses it for them. An unchanged name is always accepted.
    """
    if player and player.is_guest and text and tidy(text) == player.nickname:
        return player.nickname
    return _clean(text, player, by)


def clean_username(text: str, player: Player | None = None, *, by: Player | None = None) -> str:
    """As clean_nickname, and no account but this player's may have the name."""
    if player and player.pk and not player.is_guest and text == player.username:
        return text
    name = _clean(text, player, by)
    if Player.objects.named(name) not in (None, player):
        raise ValidationError("That name is taken. Try another.")
    return name


def clean_full_name(text: str, by: Player | None) -> str:
    """As clean_nickname, for a guest who is about to be made in somebody's absence."""
    return _clean(text, None, by, FULL_NAME_LENGTH)


def check_free(name: str, others: QuerySet[Player], where: str) -> None:
    if _namesakes(name, others):
        raise ValidationError(f"Someone {where} has that name. Try another.")


def tell_apart(player: Player) -> None:
    """If the player now shares a table or club with a namesake, rename whichever is a guest: "Sam 2"."""
    namesakes = [
        other for others in _neighbours(player).values() for other in _namesakes(player.name, others)
    ]
    to_rename = [player] if player.is_guest and namesakes else dict.fromkeys(namesakes)
    for guest in (other for other in to_rename if other.is_guest):
        name = guest.name
        for number in count(2):
            guest.nickname = f"{name[: NAME_LENGTH - 1 - len(str(number))].rstrip()} {number}"
            if not any(_namesakes(guest.nickname, others) for others in _neighbours(guest).values()):
                break
        guest.save(update_fields=["nickname"])
        guest_renamed.send(Player, guest=guest)


def has_namesake(player: Player, others: Iterable[Player]) -> bool:
    """Whether `tell_apart`, whose queries are slow, is needed when the player meets these others."""
    return any(other != player and name_key(other.name) == name_key(player.name) for other in others)


def _neighbours(player: Player) -> dict[str, QuerySet[Player]]:
    return {where: others(player).exclude(pk=player.pk) for where, others in _scopes.items()}


def _namesakes(name: str, others: QuerySet[Player]) -> list[Player]:
    key = name_key(name)
    likely = others.filter(Q(name_key=key) | Q(is_guest=True), deleted_at=None)
    return [other for other in likely if name_key(other.name) == key]


def _clean(text: str, player: Player | None, by: Player | None, most: int = NAME_LENGTH) -> str:
    name = tidy(text)
    _check_spelling(name, most)
    if _impersonates(name):
        raise ValidationError("That name could be taken for a bot's, a guest's or the site's. Try another.")
    screen(name, by or player)
    if player and player.pk:
        taken_away = {skeleton(former.name) for former in player.former_names.all()}
        if skeleton(name) in taken_away and not (by or player).is_staff:
            raise ValidationError("Staff changed that name, so you can’t have it back. Try another.")
        for where, others in _neighbours(player).items():
            check_free(name, others, where)
    return name


def _check_spelling(name: str, most: int) -> None:
    if len(name) > most:
        length = len(name) if len(name) <= LONGEST_TYPED else "hundreds"
        raise ValidationError(f"A name has at most {most} characters. This one has {length}.")
    if not name_key(name):
        raise ValidationError("Type a name.")
    name = _SPELLING_JOINER.sub("", name)
    if not all(map(_allowed, name)):
        raise ValidationError("A name can have letters, digits, spaces and . ' _ - but nothing else.")
    if not name[0].isalnum():
        raise ValidationError("A name starts with a letter or a digit.")
    # Only marks that stack on a letter count. Burmese, for one, sets several beside it.
    if "Mn" * (MOST_ACCENTS + 1) in "".join(map(unicodedata.category, name)):
        raise ValidationError("That is too many accents on one letter.")


def _allowed(character: str) -> bool:
    if unicodedata.category(character) in ("Lu", "Ll", "Lt", "Lo", "Lm", "Mn", "Mc", "Nd"):
        return not _INVISIBLE.search(unicodedata.name(character, ""))
    return character in PUNCTUATION


def _impersonates(name: str) -> bool:
    return skeleton(name) in _reserved_names or not phrases(name).isdisjoint(map(skeleton, RESERVED_WORDS))
