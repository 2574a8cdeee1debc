from games.models.daily import DailyDeal
from games.models.entry import Entry
from games.models.match import Match, Participant, RoundScore
from games.models.room import Room, Seat
from games.models.standing import Ledger, Rating, RatingStep, Rivalry, Statistic, WinCount
from games.models.ticket import Ticket

__all__ = [
    "DailyDeal",
    "Entry",
    "Ledger",
    "Match",
    "Participant",
    "Rating",
    "RatingStep",
    "Rivalry",
    "Room",
    "RoundScore",
    "Seat",
    "Statistic",
    "Ticket",
    "WinCount",
]
