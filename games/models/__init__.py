from games.models.block import Block
from games.models.bulletin import Bulletin
from games.models.entry import Entry
from games.models.house_rules import HouseRules
from games.models.match import Match, Participant, RoundScore
from games.models.note import Note
from games.models.outage import Heartbeat, Outage
from games.models.room import Room, Seat
from games.models.standing import Ledger, Partnership, Rating, RatingStep, Rivalry, Statistic, WinCount
from games.models.ticket import Ticket
from games.models.time_control import TimeControl

__all__ = [
    "Block",
    "Bulletin",
    "Entry",
    "Heartbeat",
    "HouseRules",
    "Ledger",
    "Match",
    "Note",
    "Outage",
    "Participant",
    "Partnership",
    "Rating",
    "RatingStep",
    "Rivalry",
    "Room",
    "RoundScore",
    "Seat",
    "Statistic",
    "Ticket",
    "TimeControl",
    "WinCount",
]
