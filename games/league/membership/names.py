"""What a club, an event or a season may be called, and whose names a member's must differ from."""

import unicodedata

from django.core.exceptions import ValidationError
from django.db.models import QuerySet

from accounts import names
from accounts.models import Player
from accounts.spelling import JOINERS, name_key
from games.league.models import Club, Entrant, Event, Member
from games.league.models.club import TITLE_LENGTH

# Room for accents that were typed apart from their letters, and for stray spaces.
SLACK = 4
# Letters and symbols that are drawn as nothing: Hangul's fillers, the empty Braille cell and their kind.
BLANKS = "\u115f\u1160\u3164\uffa0\u2800\ufffc\U00013441\U00013442\U0001d159"
EMOJI = range(0x1F300, 0x1FB00)


def clean_words(text: str, most: int = TITLE_LENGTH) -> str:
    """Any words that an organiser shows to others, as they are stored, or a ValidationError."""
    typed = text.strip()
    if len(text) <= most * SLACK:
        spaced = "".join(" " if c.isspace() or c in BLANKS else c for c in text)
        # Of the invisible characters, scripts and emoji need only the joiners.
        visible = (c for c in spaced if unicodedata.category(c) not in ("Cc", "Cf", "Cs") or c in JOINERS)
        text = " ".join(unicodedata.normalize("NFC", "".join(visible)).split())
    if len(text) > most:
        raise ValidationError(f"Use at most {most} characters. This has {len(text)}.")
    # An emoji newer than Python's tables has no category yet.
    if typed and not any(unicodedata.category(c)[0] in "LNPS" or ord(c) in EMOJI for c in text):
        raise ValidationError("That would look blank. Type something that can be seen.")
    return text


def why_not_named(name: str, player: Player | None, club: Club, event: Event | None = None) -> str:
    """Why a guest can't go by this name there, or "". In the site's club, only the event's entrants count."""
    there = _in_the_cup().filter(event=event) if club.of_the_site else club.members.filter(left_at=None)
    others = Player.objects.filter(pk__in=there.exclude(player=player).values("player"))
    try:
        names.check_free(name, others, "in this event" if club.of_the_site else "in this club")
    except ValidationError as error:
        if listed_as(name, club):
            return (
                "This club has listed a member of that name. If that’s you, ask an organiser for your "
                "personal link, which brings your results with it. If not, type another name."
            )
        return f"{error.message} If it was you in another browser, an organiser can hand you your results."
    return ""


def listed_as(name: str, club: Club) -> bool:
    listed = club.members.filter(listed=True, left_at=None).values_list("player__nickname", flat=True)
    return name_key(name) in map(name_key, listed)


def clubmates(player: Player) -> QuerySet[Player]:
    clubs = Member.objects.filter(player=player, left_at=None, club__of_the_site=False).values("club")
    members = Member.objects.filter(club__in=clubs, left_at=None)
    entrants = _in_the_cup().filter(event__in=_in_the_cup().filter(player=player).values("event"))
    return Player.objects.filter(pk__in=members.values("player").union(entrants.values("player")))


def _in_the_cup() -> QuerySet[Entrant]:
    to_come = Event.objects.filter(club__of_the_site=True, state__in=[Event.State.SCHEDULED, *Event.RUNNING])
    return Entrant.objects.filter(event__in=to_come).exclude(withdrawn=True, played=0)
