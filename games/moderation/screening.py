"""Names that only staff may choose. Whole words are compared, so "Badminton" and "Scunthorpe" pass."""

import re

from django.core.exceptions import ValidationError

from accounts.spelling import phrases, skeleton
from games.moderation.models import RefusedWord


def _skeletons(words: str) -> set[str]:
    return set(map(skeleton, words.split()))


# A name with any of these words poses as the site.
TITLES = _skeletons("durbanleague admin admins administrator moderator moderators sysadmin webmaster")
# So does a name made only of these and FILLERS: "Site Staff", but not "Hospital Staff Club".
ROLES = _skeletons("staff official support helpdesk system mod mods")
FILLERS = _skeletons("the site team durban league dl account member")
_ONLY_ROLES = re.compile("(?:{0})*(?:{1})(?:{0}|{1})*".format("|".join(FILLERS), "|".join(ROLES)))

_DISGUISES = str.maketrans("3457@$!", "eastasi")


def refuse_posing(name: str) -> None:
    without_numbers = skeleton(re.sub(r"\d+$", "", name))
    if _ONLY_ROLES.fullmatch(without_numbers) or not TITLES.isdisjoint(_readings(name)):
        raise ValidationError("That name could be taken for the site's or its staff's. Try another.")


def refuse_listed_words(name: str) -> None:
    if RefusedWord.objects.filter(skeleton__in=_readings(name)).exists():
        raise ValidationError("That name has a word that this site does not allow. Try another.")


def _readings(name: str) -> set[str]:
    """Its phrases as typed, with "4" read as "a" and the like, and with drawn-out letters cut short."""
    # A number that stands alone is only a number.
    plain = " ".join(word if word.isdecimal() else word.translate(_DISGUISES) for word in name.split())
    spellings = {name, plain}
    spellings |= {re.sub(r"(?i)(.)\1{2,}", short, text) for text in spellings for short in (r"\1", r"\1\1")}
    return {phrase for text in spellings for phrase in phrases(text)}
