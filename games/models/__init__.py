from games.models.entry import Entry
from games.models.match import Match, Participant, RoundScore
from games.models.room import Room, Seat
from games.models.ticket import Ticket

__all__ = ["Entry", "Match", "Participant", "Room", "RoundScore", "Seat", "Ticket"]
