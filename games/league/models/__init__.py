from games.league.models.club import Club, ClubTable, Member
from games.league.models.event import Entrant, Event, EventSeat, EventTable, Series
from games.league.models.season import FormerTrophy, Season, SeasonLine, Trophy

__all__ = [
    "Club",
    "ClubTable",
    "Entrant",
    "Event",
    "EventSeat",
    "EventTable",
    "FormerTrophy",
    "Member",
    "Season",
    "SeasonLine",
    "Series",
    "Trophy",
]
