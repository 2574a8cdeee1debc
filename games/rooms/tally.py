"""The running score of a room, over all its matches."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Count

from games.models import Participant, Room, Seat


class SeatWins(NamedTuple):
    seat: Seat
    wins: int


def tally(room: Room, seats: Sequence[Seat]) -> list[SeatWins]:
    """Each seat's wins in this room, most first. A shared first place is a win for each."""
    firsts = (
        Participant.objects.counting().filter(match__room=room, place=1, left=False, absent=False).order_by()
    )
    counted = firsts.values_list("player", "bot_name").annotate(wins=Count("pk"))
    wins = {(player, bot): count for player, bot, count in counted}
    rows = [SeatWins(seat, wins.get((seat.player_id, seat.bot_name), 0)) for seat in seats]
    return sorted(rows, key=lambda row: -row.wins)
