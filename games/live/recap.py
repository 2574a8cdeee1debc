"""What happened at a table since a seat last moved, for someone coming back to a slow game."""

from django.utils.safestring import SafeString

from games.live import log
from games.live.change import Change
from games.live.commentary import log_line, names_for
from games.live.position import Actor, Kind, PlainEntry, opening
from games.models import Match

# A stand-in may have played whole rounds.
MOST_LINES = 60


def recap(match: Match, player_id: int) -> list[SafeString]:
    """The log's items, oldest first. There are none for someone who is not in the match."""
    participants = list(match.participants.select_related("player"))
    seat = next((one.seat for one in participants if one.player_id == player_id), None)
    if seat is None:
        return []
    change = Change(opening(log.terms_of(match, participants)), 0.0)
    for row in match.entries.values_list(*PlainEntry._fields):
        entry = PlainEntry(*row)
        change.add(entry)
        if (entry.kind, entry.seat, entry.actor) == (Kind.MOVE, seat, Actor.PLAYER):
            change.happenings.clear()
    names = names_for([one.name for one in participants], seat)
    return [
        SafeString(log_line(item, len(participants)).format(*names))
        for item in change.happenings[-MOST_LINES:]
    ]
