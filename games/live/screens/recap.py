"""What happened at a table since a seat last moved, for someone coming back to a slow match."""

from typing import NamedTuple

from django.utils.safestring import SafeString

from games.live.play import log
from games.live.play.change import Change
from games.live.play.position import Actor, Kind, PlainEntry, opening
from games.live.screens.commentary import log_line, names_for
from games.models import Match

# A stand-in may have played whole rounds.
MOST_LINES = 60


class Recap(NamedTuple):
    lines: tuple[SafeString, ...] = ()  # the log's items, oldest first
    has_moved: bool = False  # if not, they go back to the deal


def recap(match: Match, player_id: int) -> Recap:
    """It is empty for someone who is not in the match."""
    participants = list(match.participants.select_related("player"))
    seat = next((one.seat for one in participants if one.player_id == player_id), None)
    if seat is None:
        return Recap()
    change, has_moved = Change(opening(log.terms_of(match, participants)), 0.0), False
    for row in match.entries.values_list(*PlainEntry._fields):
        entry = PlainEntry(*row)
        change.add(entry)
        if (entry.kind, entry.seat, entry.actor) == (Kind.MOVE, seat, Actor.PLAYER):
            change.happenings.clear()
            has_moved = True
    names = names_for([one.name for one in participants], seat)
    latest, rules = change.happenings[-MOST_LINES:], change.position.terms.rules
    lines = (log_line(item, len(participants), rules).format(*names) for item in latest)
    return Recap(tuple(map(SafeString, lines)), has_moved)
