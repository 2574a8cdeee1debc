"""What a change to an account does to the rooms that its player is in."""

from contextlib import suppress

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import Player
from games import live, rooms
from games.models import Ledger, Participant, Room, Seat, Ticket
from games.refusals import Refused


def lock_rooms_and_ledger(player: Player) -> None:
    """Lock rooms before the ledger, as a room's last leaver does. The other order could deadlock."""
    seated = Seat.objects.filter(player=player).values("room")
    list(Room.objects.filter(pk__in=seated).order_by("pk").select_for_update(no_key=True))
    Ledger.lock()


@transaction.atomic
def redraw_seats(player: Player) -> None:
    """Show a new name, avatar or tag in every open room that shows the player."""
    seated = Seat.objects.filter(player=player).values_list("room", flat=True)
    playing = Participant.objects.filter(player=player, match__ended_at=None)
    for room_id in sorted({*seated, *playing.values_list("match__room", flat=True)}):
        live.room_changed(room_id)


def tablemates(player: Player) -> QuerySet[Player]:
    """Everyone whom an open room shows beside the player, in a seat or in its live match."""
    seated = Seat.objects.filter(room__closed_at=None, room__seats__player=player)
    playing = Participant.objects.filter(match__ended_at=None, match__room__seats__player=player)
    return Player.objects.filter(
        pk__in=seated.order_by().values("player").union(playing.order_by().values("player"))
    )


def leave_everything(player: Player) -> None:
    Ticket.objects.filter(player=player).delete()
    for seat in Seat.objects.filter(player=player).select_related("room").order_by("room"):
        # The room may have closed, or let them go, since the query.
        with suppress(Refused):
            rooms.leave(seat.room, player)
