from games.models.entry import Entry
from games.models.match import Match, Participant, RoundScore
from games.models.room import Room, Seat
from games.models.ticket import Ticket
from games.models.standing import Ledger, Rating, RatingStep, Rivalry, Statistic, WinCount

__all__ = ["Ledger", "Rating", "RatingStep", "Rivalry", "Statistic", "WinCount", "Entry", "Match", "Participant", "Room", "RoundScore", "Seat", "Ticket"]
