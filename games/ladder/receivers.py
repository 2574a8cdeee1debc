from typing import Any

from django.dispatch import receiver

from games.ladder.climbing import LADDER
from games.ladder.models import Win
from games.models import Entry, Match
from games.signals import match_counted, match_voided


@receiver(match_counted)
def note_win(match: Match, **_: Any) -> None:
    """A tie is no win, and nor is a match in which a stand-in or the clock moved for the player."""
    if match.policy is not LADDER:
        return
    person, bot = sorted(match.participants.all(), key=lambda seat: seat.bot_level)
    helped = match.entries.filter(kind=Entry.Kind.MOVE, seat=person.seat).exclude(actor__in=Entry.OWN_ACTORS)
    if person.player_id and person.won and not bot.won and not helped.exists():
        Win.objects.create(match=match, player_id=person.player_id, level=bot.bot_level)


@receiver(match_voided)
def take_win_back(match: Match, **_: Any) -> None:
    Win.objects.filter(match=match).delete()
